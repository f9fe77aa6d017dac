// Decides which runs of a launch are walked, since one in a loop may run thousands of times.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

/// The objects that a kernel can reach, with whether it may write them.
using Reach = llvm::SmallMapVector<ObjectId, bool, 8>;

class LaunchHistory {
public:
  struct Run {
    Path path;
    Launch request;
    Reach reach;
  };

  explicit LaunchHistory(World &world) : world(world) {}

  /// False for a run that is like one before it, or past the launch's budget.
  bool admits(const Path &path, const Launch &request, const Reach &reach);
  /// The run that was last admitted has taken so many steps.
  void charge(std::uint64_t steps) { series[charged].steps += steps; }
  /// The last run of each launch that went past its budget.
  std::vector<Run> takeLastRuns();

private:
  /// One launch in the source, reached through one chain of calls.
  struct Series {
    std::uint32_t runs = 0;
    std::uint64_t steps = 0;
    std::optional<Run> last;
  };

  World &world;
  llvm::DenseSet<std::uint64_t> walked;
  llvm::MapVector<std::uint64_t, Series, llvm::DenseMap<std::uint64_t, unsigned>,
                  std::vector<std::pair<std::uint64_t, Series>>>
      series;
  std::uint64_t charged = 0;
};

} // namespace cuvet::engine
