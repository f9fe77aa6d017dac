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

  enum class Effort : std::uint8_t { None, ProofOnly, Brief, Thorough };
  /// A run that is like one before it, or past the launch's budget, gets at most a proof.
  Effort effortFor(const Path &path, const Launch &request, const Reach &reach);
  /// The run that was last given an effort has taken so many steps.
  void charge(std::uint64_t steps, std::uint64_t solverEffort) {
    // A unit of the solver's takes about as long as two steps.
    spent[chargedTemplate] += steps + (2 * solverEffort);
    for (const std::uint64_t key : charged)
      spent[key] += steps;
  }
  /// The last run of each launch that went past its budget.
  std::vector<Run> takeLastRuns();

private:
  World &world;
  llvm::DenseSet<std::uint64_t> walked;
  /// The steps of each launch, of each series of its runs, and of each template.
  llvm::DenseMap<std::uint64_t, std::uint64_t> spent;
  std::array<std::uint64_t, 2> charged{};
  /// 0 for a kernel's first instantiation.
  std::uint64_t chargedTemplate = 0;
  llvm::DenseMap<std::uint64_t, const ir::Function *> firstInstances;
  std::map<std::uint64_t, Run> lastRuns;
};

} // namespace cuvet::engine
