// The ways in which a thread waits for others, or orders its accesses for them. Models call these.
#pragma once

#include "checks/engine/races/Phase.h"
#include "checks/engine/sampled/Runner.h"

#include <unordered_map>

namespace cuvet::engine {

class KernelWalk;
struct Invocation;

class Synchronisation {
public:
  /// What each lane of a warp gave to one call.
  using Lanes = std::array<std::optional<Value>, limits::threadsPerWarp>;

  explicit Synchronisation(KernelWalk &walk) : walk(walk) {}

  /// A barrier that every thread of the block must come to.
  void waitForBlock(Invocation &call);
  void waitForGrid(Invocation &call);
  /// Any other meeting. With an `object` the thread only arrives there, and does not wait.
  void meet(Invocation &call, Meetings::Kind kind, const Team &team, std::uint64_t object = 0);
  /// The thread waits for the others to arrive at the barrier object.
  void await(Invocation &call, std::uint64_t object);
  void fence(Scope scope);
  /// The thread branches on what it, or its block, has read from a flag.
  void testedFlag(const Path &path, const Fact &fact);
  /// It waits in a library until the flag that it has just read suits it.
  void waitedForFlag(const Path &path);

  /// Gives `mine` to the lanes of `mask`. If all of them do so, and `combine` gives a value, that
  /// takes the place of the call's result.
  void exchange(Invocation &call, std::uint32_t mask, const Value &mine,
                std::function<std::optional<Value>(const Lanes &)> combine);

  /// False while rounds with a barrier are being tried out, since no other thread is in them.
  [[nodiscard]] bool isPhaseKnown() const;
  void beginProbe(bool hasBarriers) { isProbeAdrift = hasBarriers; }
  void endBlock() {
    boards.clear();
    expected.clear();
  }

  /// The arrivals that each barrier object of this block was set up to wait for.
  llvm::DenseMap<std::uint64_t, Value> expected;

private:
  struct Board {
    Lanes lanes;
    /// One lane has gone on without the result, so none may have it.
    bool isGivenUp = false;
  };

  /// Returns false while probing, when there are no others to wait for.
  bool mayWait();
  void suspendForBlock(Invocation &call, bool isForAll);

  KernelWalk &walk;
  std::unordered_map<std::uint64_t, Board> boards;
  llvm::SmallDenseSet<std::uint64_t> partialMasks;
  bool isProbeAdrift = false;
};

} // namespace cuvet::engine
