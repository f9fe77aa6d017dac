// Where each pointer of a function comes from, so that an access is held to its own buffer.
#pragma once

#include "tool/nvcc/Effect.h"

namespace cuvet::nvcc {

using runtime::clone::Manifest;
using runtime::clone::Root;

struct Origin {
  enum class Kind : std::uint8_t {
    Unset,
    Number,
    /// Always the same root.
    Fixed,
    /// Known only as the kernel runs: a register beside it then has its buffer.
    Tracked,
    /// The difference of two pointers, which may lead from any buffer to any other.
    Lost
  };
  Kind kind = Kind::Unset;
  std::uint32_t root = 0;
  /// A 64-bit parameter or load may also be a count, but this has been used as a pointer.
  bool isSure = false;

  bool operator==(const Origin &) const = default;
  [[nodiscard]] bool mayBePointer() const { return kind >= Kind::Fixed; }
};

/// How one instruction gives a register its origin.
struct Derivation {
  Origin origin;
  /// The operand that it comes from, or the two that a predicate chooses between. If a tracked
  /// origin has none, the buffer is looked up by the value.
  llvm::SmallVector<StringRef, 2> sources;
};

class Origins {
public:
  /// Adds the roots that it meets to the manifest. The host gives the buffers of a kernel's
  /// parameters only if it launches that kernel itself.
  Origins(const Module &module, const Function &function, bool isLaunchedByHost,
          Manifest &manifest);

  /// Of a register or a variable's name.
  Origin of(StringRef operand);
  /// `index` is among the statement's targets.
  Derivation derive(const Statement &statement, std::size_t index);
  /// The root that it always comes from, if any.
  const Root *rootOf(StringRef operand);
  /// What a generic address is known to point into.
  Space spaceOf(const Access &access);

  /// The tracked registers that some address comes from, with a number for each.
  llvm::StringMap<std::size_t> followed;

private:
  std::uint32_t enrol(const Root &root);
  Derivation loadParameter(const Statement &statement, std::size_t index);
  Derivation combine(StringRef first, StringRef second);
  Derivation subtract(StringRef first, StringRef second);
  void settle();
  void follow();

  const Module &module;
  const Function &function;
  bool isLaunchedByHost;
  Manifest &manifest;
  llvm::StringMap<Origin> registers;
  /// The loads of the place where CUDA takes a child launch's arguments.
  std::set<const Statement *> parameterBuffers;
};

} // namespace cuvet::nvcc
