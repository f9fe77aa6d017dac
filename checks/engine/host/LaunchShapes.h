// Chooses the inputs and the shapes that one run of a launch is walked with, and walks it.
#pragma once

#include "checks/engine/Audit.h"
#include "checks/engine/host/LaunchHistory.h"

namespace cuvet::engine {

inline constexpr std::size_t axes = 3;

class LaunchShapes {
public:
  LaunchShapes(World &world, const Launch &request, const Reach &reach, bool isBrief)
      : world(world), request(request), reach(reach), isBrief(isBrief),
        audit(world, *request.kernel) {}

  /// Returns whether the path's memory now shows all of the kernel's effects.
  bool walk(Path &path, KernelRun::Purpose purpose);

  /// Those that the walks have taken.
  std::uint64_t steps = 0;

private:
  std::optional<Scenario> scenarioFor(const Path &path, bool defaults, std::int64_t ordinary,
                                      const Inputs &chosen = {});
  /// The terms of the grid, the block and the buffers' sizes, in that order.
  llvm::SmallVector<const Term *> sizesOf(const Path &path);
  /// Walks the launch with other sizes too, since a fault may need one that is not round.
  void walkVariations(const Path &path, const Scenario &first);
  bool walkIn(Path &path, const Scenario &scenario, KernelRun::Purpose purpose);

  World &world;
  const Launch &request;
  const Reach &reach;
  bool isBrief;
  Audit audit;
};

} // namespace cuvet::engine
