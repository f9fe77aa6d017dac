// Flags, tickets and locks: how one thread hands its work to another without a barrier.
//
// One access comes before another if its thread then fences and writes a flag, and the other thread
// has read that flag, tested what it read, and fenced. Barriers may stand between those steps, so
// that one thread does them for its block.
#pragma once

#include "checks/engine/Thread.h"
#include "checks/ir/Instruction.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <map>
#include <vector>

namespace cuvet::engine {

/// When a thread does something. `step` counts through a whole walk.
struct Moment {
  std::int64_t block = 0;
  std::int32_t thread = 0;
  std::uint32_t blockPhase = 0;
  std::uint32_t warpPhase = 0;
  std::uint32_t step = 0;

  static Moment of(const Thread &thread, std::uint32_t step) {
    return {thread.blockNumber, thread.number, thread.blockPhase, thread.warpPhase, step};
  }
  [[nodiscard]] bool precedes(const Moment &other) const;
};

/// An atomic or volatile access, to what may serve as a flag.
struct FlagAccess {
  Moment moment;
  ir::SiteId site = 0;
  /// Its address; 0 if that is not known.
  std::uint64_t flag = 0;
  bool isShared = false;
  bool reads = false;
  bool writes = false;
  /// An exchange, or a compare and swap, as a lock is taken with.
  bool isSwap = false;
  /// The access has a fence of its own, of this scope.
  Scope acquires = Scope::Thread;
  Scope releases = Scope::Thread;
  bool isTested = false;
};

struct Handoff {
  /// From the least to the most that stands between two accesses.
  enum class Kind : std::uint8_t {
    None,
    /// The block writes the flag without waiting for the earlier access's thread.
    LacksBarrier,
    LacksWritersFence,
    LacksReadersFence,
    /// There may be a chain of flags.
    Possible,
    Complete,
  };

  Kind kind = Kind::None;
  /// The access to the flag at which something is lacking.
  ir::SiteId site = 0;

  [[nodiscard]] bool lacksFence() const {
    return kind == Kind::LacksWritersFence || kind == Kind::LacksReadersFence;
  }
};

class Handoffs {
public:
  /// An access that may be handed on, or may depend on what was.
  struct Party {
    Moment moment;
    bool isLoad = false;
    /// It bypasses whatever its thread has cached: a store, an atomic or a volatile load.
    bool needsNoFence = false;
    /// It happens only if a test of a flag came out one way.
    bool isBehindFlagTest = false;
  };

  /// Whose last read of a flag a thread tests: its own, its block's, its own in a library call that
  /// returns only when the test is passed, or its own against a number that no other thread waits
  /// for.
  enum class Source : std::uint8_t { Own, Block, Wait, Turn };

  void fenced(const Moment &moment, Scope scope);
  void accessed(const FlagAccess &access);
  /// The thread stores what it read from a flag where its block can see it; what is
  /// loaded from there has these marks.
  void relayed(const Moment &moment, std::uint32_t marks);
  void tested(const Moment &moment, std::uint64_t position, Source source, std::uint32_t marks = 0);

  [[nodiscard]] Handoff between(const Party &earlier, const Party &later) const;
  /// Some thread reads it again and again, testing what it gets.
  [[nodiscard]] bool isPolled(std::uint64_t flag) const { return polled.contains(flag); }
  [[nodiscard]] bool isTested(std::uint64_t flag) const { return testedFlags.contains(flag); }
  /// The flag whose test last steered the thread; 0 if there is none, or it is not known.
  [[nodiscard]] std::uint64_t lastTested(const Moment &moment) const;

private:
  struct Test {
    Moment moment;
    /// The place in the code, and the access whose result is tested.
    std::uint64_t position = 0;
    std::size_t access = 0;
    /// It was made again in a later round.
    bool isWait = false;
    bool isForTurn = false;
  };
  struct Block {
    std::vector<std::pair<Moment, Scope>> fences;
    std::vector<FlagAccess> accesses;
    std::vector<Test> tests;
    /// Indices of the above, by flag and by thread.
    llvm::DenseMap<std::uint64_t, std::vector<std::size_t>> writesOf;
    llvm::DenseMap<std::int32_t, std::vector<std::size_t>> testsOf;
    llvm::DenseMap<std::int32_t, std::size_t> lastReadOf;
    std::vector<std::pair<std::uint32_t, std::size_t>> relays;
    std::size_t lastRead = SIZE_MAX;
  };

  /// The last test of each flag that comes before the moment.
  static llvm::SmallVector<const Test *> testsBefore(const Block &block, const Moment &moment);
  static bool holdsLock(const Block &block, const Test &test, const Moment &moment);
  static bool hasFence(const Block &block, const Moment &from, const Moment &to, Scope scope);
  [[nodiscard]] Handoff through(const Test &test, const Party &earlier, const Party &later) const;

  std::map<std::int64_t, Block> blocks;
  llvm::DenseSet<std::uint64_t> polled;
  llvm::DenseSet<std::uint64_t> testedFlags;
};

} // namespace cuvet::engine
