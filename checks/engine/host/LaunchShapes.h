// Chooses the inputs and the shapes that one run of a launch is walked with, and walks it.
#pragma once

#include "checks/engine/Audit.h"
#include "checks/engine/host/LaunchHistory.h"
#include "checks/engine/symbolic/Proof.h"

namespace cuvet::engine {

inline constexpr std::size_t axes = 3;

class LaunchShapes {
public:
  LaunchShapes(World &world, const Launch &request, const Reach &reach, bool isBrief)
      : world(world), request(request), reach(reach), isBrief(isBrief),
        audit(world, *request.kernel) {}

  /// Returns whether the path's memory now shows all of the kernel's effects.
  bool walk(Path &path, KernelRun::Purpose purpose);

  /// For a run that is not worth a sampled walk.
  void prove(const Path &path, const char *otherwise);

  /// Those that the walks have taken.
  std::uint64_t steps = 0;

private:
  /// One way of choosing the sizes.
  struct Variation {
    KernelRun::Purpose purpose = KernelRun::Purpose::Main;
    /// For the sizes that the example leaves open.
    std::int64_t ordinary = 0;
    Example example;
    Conditions preconditions;
    /// Not only the program's inputs get a value, but all sizes that the kernel uses.
    bool hasAllSizes = false;
    bool looksForRaces = false;
  };

  std::optional<Scenario> scenarioFor(const Path &path, bool defaults, std::int64_t ordinary,
                                      const Inputs &chosen = {},
                                      llvm::ArrayRef<const Term *> preconditions = {},
                                      bool keepsAll = false);
  void tryProof(const Path &path);
  void conclude(bool restsOnAssumptions);
  void vary(const Path &path, const Variation &variation);
  /// The terms of the grid, the block and the buffers' sizes, in that order.
  llvm::SmallVector<const Term *> sizesOf(const Path &path);
  /// Walks the launch with other sizes too, since a fault may need one that is not round.
  void walkVariations(const Path &path, const Scenario &first);
  bool walkIn(Path &path, const Scenario &scenario, const Variation &variation);

  World &world;
  const Launch &request;
  const Reach &reach;
  bool isBrief;
  Audit audit;
  std::unique_ptr<Proof> proof;
  llvm::SmallVector<ObjectId, 2> withOpenLayout;
  /// The sizes in its indices and guards.
  llvm::SmallVector<const Term *> sizesOfKernel;
  llvm::SmallVector<llvm::SmallVector<std::optional<std::int64_t>>> tried;
  bool hasFreeShape = false;
  bool usedLengths = false;
};

} // namespace cuvet::engine
