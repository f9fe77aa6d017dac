// What an instruction of PTX does to memory, and to the order among threads.
#pragma once

#include "tool/nvcc/Ptx.h"

namespace cuvet::nvcc {

enum class Space : std::uint8_t { Generic, Global, Shared, Local, Constant };

struct Access {
  enum class Kind : std::uint8_t { Read, Write, Atomic };
  Kind kind;
  Space space;
  Address address;
  unsigned size;
  /// What a store writes, or where a copy takes it from.
  llvm::SmallVector<StringRef, 4> values;
  /// A copy's operand that may say to read less, or nothing.
  StringRef condition;
  bool isVolatile = false;
  bool isStrong = false;
  bool isFresh = false;
  bool isUpdate = false;
};

struct Effect {
  explicit Effect(const Statement &statement);

  enum class Meeting : std::uint8_t {
    None,
    Barrier,
    WarpSync,
    /// A shuffle, a vote, a match or a reduction, whose last operand is its mask.
    Collective,
    /// It orders threads, or stores, in a way that the checks do not follow.
    Unknown
  };

  llvm::SmallVector<Access, 1> accesses;
  Meeting meeting = Meeting::None;
  /// A fence, or an access that releases, has one before it; one that acquires has one after it.
  bool fencesBefore = false;
  bool fencesAfter = false;
  bool isForBlock = false;
  /// As in "matrix loads", if it uses memory in a way that is not checked.
  StringRef unchecked;
};

} // namespace cuvet::nvcc
