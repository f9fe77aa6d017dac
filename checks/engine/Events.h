// What the walks tell the checks. Checks see programs only through these events.
#pragma once

#include "checks/engine/path/Object.h"
#include "checks/engine/path/Path.h"
#include "checks/engine/path/Scenario.h"
#include "checks/finding/Shape.h"

namespace cuvet::engine {

/// A double, because a grid's three extents can overflow any integer.
inline double volumeOf(const Triple &extent) {
  return static_cast<double>(extent[0]) * static_cast<double>(extent[1]) *
         static_cast<double>(extent[2]);
}

/// A host walk starts at `main`, or at a function that no `main` reached.
struct Root {
  const ir::Function *function = nullptr;
  /// When it returns, nothing that could look at a launch's error is left to run.
  bool isLastResort = false;
  /// Why it may have callers after all, if it may.
  std::string doubt;
};

struct Launch {
  ir::SiteId site = 0;
  std::string kernel;
  /// The launch function, and the mark of the status that it returns; none for `<<<...>>>`.
  llvm::StringRef function;
  std::uint32_t status = 0;
};

/// A CUDA call that reports on earlier work.
struct StatusCall {
  enum class Kind : std::uint8_t { GetLastError, PeekAtLastError, Synchronize };
  Kind kind = Kind::GetLastError;
  ir::SiteId site = 0;
  llvm::StringRef function;
  std::uint32_t status = 0;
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
};

struct Transfer {
  ir::SiteId site = 0;
  llvm::StringRef function;
  std::uint32_t status = 0;
  std::optional<Buffer> destination;
  std::optional<Buffer> source;
  /// The bytes in one row, which is all of them for a plain copy, and where the program says so.
  Value width;
  ir::SiteId widthSite = 0;
  Value rows = Value::integer(1);
};

enum class Ending : std::uint8_t {
  Normal,
  /// A failure status, `abort` or an exception.
  Error,
};

/// One walk of a kernel, with real indices.
struct KernelRun {
  const ir::Function *kernel = nullptr;
  /// The host path at the launch, and the launch itself; 0 if the kernel has none in sight.
  const Path *host = nullptr;
  ir::SiteId site = 0;
  Triple grid{1, 1, 1};
  Triple block{1, 1, 1};
  std::vector<Value> arguments;
  /// How the launch spells each argument, where it does.
  std::vector<ir::SiteId> argumentSites;
  /// The values of the inputs, and those of them that the shape depends on.
  const Scenario *scenario = nullptr;
  Inputs inputs;
  /// A shape that the program does not fix is guessed twice, in consecutive runs. A fault that
  /// depends on the shape is real only if both show it.
  enum class Shape : std::uint8_t { Given, FirstGuess, SecondGuess } shape = Shape::Given;
  /// What is known of the host's unknown values, and what the guessed shape assumes of them.
  Facts facts;
  /// How many threads are walked.
  std::int64_t sampled = 0;
};

struct Thread {
  Triple block{};
  Triple index{};
  /// Linear numbers of the block in the grid and of the thread in its block.
  std::int64_t blockNumber = 0;
  std::int32_t number = 0;
  /// How many barriers of each scope it has passed.
  std::uint32_t gridPhase = 0;
  std::uint32_t blockPhase = 0;
  std::uint32_t warpPhase = 0;
  /// How many loops with barriers were summarised, after which its phases are approximate.
  std::uint32_t drift = 0;
  /// It waited for or won an atomic, or ran code that is out of sight, so it may be acting alone.
  bool isElected = false;
  /// The address of its last atomic if that was a compare or an exchange, and whether that is in
  /// shared memory.
  std::uint64_t lock = 0;
  bool isLockShared = false;
  /// The lock by which it was elected, if known. Threads that won different ones still run
  /// together.
  std::uint64_t contest = 0;
  /// Values in memory have steered it.
  bool hasTestedData = false;
};

/// A thread touches memory other than its own variables.
struct Access {
  enum class Kind : std::uint8_t {
    Load,
    Store,
    /// A store of something computed from what the thread read there.
    Update,
    Atomic,
    /// The address is handed to a library function.
    Library,
  };
  Kind kind = Kind::Load;
  ir::SiteId site = 0;
  /// If it is in a helper: the call in the kernel that led there.
  ir::SiteId caller = 0;
  Value address;
  std::int64_t bytes = 0;
  Value value;
  const Thread *thread = nullptr;
  /// The conditions on unknown values under which it happens.
  llvm::ArrayRef<Fact> guards;
  /// The marks that a value read from this address carries.
  std::uint32_t marks = 0;

  [[nodiscard]] bool isBehindLostGuard() const {
    return llvm::any_of(guards, [](const Fact &guard) { return guard.flags & Value::Lost; });
  }
};

class Observer {
public:
  virtual ~Observer() = default;

  virtual void rootBegan(const Root & /*root*/) {}
  virtual void launched(Path & /*path*/, const Launch & /*launch*/) {}
  virtual void statusReturned(Path & /*path*/, const StatusCall & /*call*/) {}
  /// A value with these marks is tested, printed, thrown or handed on.
  virtual void statusUsed(Path & /*path*/, std::uint32_t /*marks*/) {}
  /// The program runs code of its own that is out of sight.
  virtual void calledUnseen(Path & /*path*/, const ir::Function & /*function*/) {}
  virtual void transferred(Path & /*path*/, const Transfer & /*transfer*/) {}
  virtual void pathEnded(Path & /*path*/, Ending /*ending*/) {}
  /// `complete` is false if the walk ran out of steps.
  virtual void rootEnded(bool /*complete*/) {}

  virtual void kernelBegan(const KernelRun & /*run*/) {}
  virtual void accessed(const Access & /*access*/) {}
  virtual void kernelEnded() {}
};

} // namespace cuvet::engine
