// What the host walk tells the checks.
#pragma once

#include "checks/engine/Status.h"
#include "checks/engine/state/Object.h"
#include "checks/engine/state/Path.h"

namespace cuvet::engine {

/// A host walk starts at `main`, or at a function that no `main` reached.
struct Root {
  const ir::Function *function = nullptr;
  /// When it returns, nothing that could look at a launch's error is left to run.
  bool isLastResort = false;
  /// Why it may have callers after all, if it may.
  std::string doubt;
};

/// A number as the program gave it, before it was converted to a parameter's type.
struct Conversion {
  Value given;
  ir::TypeId from = 0;
  ir::TypeId to = 0;
  ir::SiteId site = 0;
};

struct Launch {
  ir::SiteId site = 0;
  std::string name;
  /// Null if the kernel is out of sight.
  const ir::Function *kernel = nullptr;
  /// The grid's three extents, then the block's.
  std::array<Value, 6> shape;
  Value sharedBytes;
  Value stream;
  std::vector<Value> arguments;
  /// How the launch spells each argument, where it does.
  std::vector<ir::SiteId> argumentSites;
  /// By the argument's position.
  std::vector<std::pair<std::size_t, Conversion>> conversions;
  /// For a launch that takes the addresses of its arguments: the types of the variables there.
  std::vector<ir::TypeId> givenTypes;
  /// The extents of a cluster, as far as they are given.
  llvm::SmallVector<Value, 3> cluster;
  bool mayBeCooperative = false;
  /// It has an attribute that may allow it more shared memory.
  bool mayOptIn = false;
  /// The launch function, and the status that it returns; none for `<<<...>>>`.
  llvm::StringRef function;
  Status status;
};

/// Any call of the CUDA runtime that returns a status.
struct RuntimeCall {
  ir::SiteId site = 0;
  llvm::StringRef function;
  Status status;
  bool isDiscarded = false;
};

/// A CUDA call that reports on earlier work.
struct StatusCall {
  enum class Kind : std::uint8_t { GetLastError, PeekAtLastError, Synchronize };
  Kind kind = Kind::GetLastError;
  ir::SiteId site = 0;
  llvm::StringRef function;
  Status status;
  bool isDiscarded = false;
};

/// One side of a copy, or the target of a fill.
struct Buffer {
  Value pointer;
  /// How the program names it, and the type of its elements there.
  std::string name;
  ir::TypeId element = 0;
  /// From the pointer to just past the last byte touched.
  Value span;
  std::optional<Value> pitch;
  /// The object's size in bytes, if known.
  std::optional<Value> extent;
  /// The function wants a `__device__` or `__constant__` variable here, and whether it was given
  /// that variable's name as a string.
  bool isSymbol = false;
  bool isNamedByText = false;
};

struct Transfer {
  ir::SiteId site = 0;
  llvm::StringRef function;
  Status status;
  std::optional<Buffer> destination;
  std::optional<Buffer> source;
  /// The bytes in one row, which is all of them for a plain copy, and where the program says so.
  Value width;
  ir::SiteId widthSite = 0;
  Value rows = Value::integer(1);
  /// A cudaMemcpyKind, if the function takes one.
  std::optional<Value> kind;
  /// The byte that a fill is given.
  std::optional<Conversion> fill;
  /// The stream of an asynchronous transfer.
  std::optional<Value> stream;

  /// Those that it has, the destination first.
  [[nodiscard]] llvm::SmallVector<const Buffer *, 2> sides() const {
    llvm::SmallVector<const Buffer *, 2> present;
    for (const std::optional<Buffer> *side : {&destination, &source})
      if (*side)
        present.push_back(&**side);
    return present;
  }
};

/// Host code reads or writes memory. Its own variables count only while a part may be unwritten.
struct HostAccess {
  ir::SiteId site = 0;
  Value address;
  Value bytes;
  bool isWrite = false;
  bool isVolatile = false;
  /// The library function that does it, if one does.
  llvm::StringRef function;
};

/// A library that works on the GPU, such as cuBLAS, is given a pointer.
struct LibraryPointer {
  ir::SiteId site = 0;
  llvm::StringRef function;
  std::size_t position = 0;
  Value pointer;
  ir::SiteId pointerSite = 0;
};

/// Such a library puts work in a stream.
struct LibraryWork {
  /// An array that the GPU reads or writes.
  struct Operand {
    Value pointer;
    ir::SiteId site = 0;
    bool isWritten = false;
    std::int64_t elementBytes = 0;
    /// From its first element to just past its last, if that is known.
    std::optional<Value> elements;
    /// For a matrix: the length of a column, and the distance from one to the next.
    std::optional<std::pair<Value, Value>> rowsAndLeading;
  };
  struct Transform {
    ir::SiteId plan = 0;
    /// The plan's cufftType, and the one that the function is for.
    Value type;
    std::int64_t wantedType = 0;
    Value length;
  };

  ir::SiteId site = 0;
  llvm::StringRef function;
  Value stream;
  llvm::SmallVector<Operand, 3> operands;
  /// The sizes of the problem, such as m, n and k.
  llvm::SmallVector<Value, 3> sizes;
  std::optional<Transform> transform;
};

/// The program asks a tensor for the address of its elements.
struct TensorData {
  ir::SiteId site = 0;
  ObjectId tensor = 0;
  ObjectId memory = 0;
  /// The ScalarType that it asks for, if it names one.
  std::optional<std::int64_t> wantedType;
  bool isForAccessor = false;
};

/// Memory, a stream or an event is about to be given back.
struct Release {
  ir::SiteId site = 0;
  llvm::StringRef function;
  Value pointer;
  ir::SiteId pointerSite = 0;
  /// It takes its turn in this stream.
  std::optional<Value> stream;
};

/// A call that makes the host or a stream wait.
struct Ordering {
  enum class Kind : std::uint8_t {
    /// The host waits for all work, or may.
    Everything,
    /// The host waits for the work of the current GPU.
    Device,
    /// The host waits for `source`, a stream or an event.
    Host,
    /// `target`, a stream or an event, comes after `source`.
    Follows,
    /// The host asks when `source`, an event, happened.
    Times,
  };
  Kind kind = Kind::Everything;
  Value source;
  Value target;
};

enum class Ending : std::uint8_t {
  Normal,
  /// A failure status, `abort` or an exception.
  Error,
};

} // namespace cuvet::engine
