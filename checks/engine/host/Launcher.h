// Turns a launch on the host into kernel walks with a definite shape and arguments.
#pragma once

#include "checks/engine/solver/Scenario.h"
#include "checks/engine/World.h"

namespace cuvet::engine {

inline constexpr std::size_t axes = 3;

class HostWalk;
struct Invocation;

class Launcher {
public:
  explicit Launcher(HostWalk &host) : host(host) {}

  void launchWithChevrons(Invocation &call, const Value &kernel);
  /// Starts a request from a kernel's address and the addresses of two `dim3`.
  Launch request(Invocation &call, const Value &kernel, const Value &grid, const Value &block);
  void launch(Path &path, const Launch &request);
  /// Walks a kernel with the shapes that its indexing implies, and unknown arguments.
  void launchUnseen(const ir::Function &kernel);

private:
  /// The objects that the kernel can reach, with whether it may write them.
  using Reach = llvm::SmallMapVector<ObjectId, bool, 8>;

  Reach reachOf(const Path &path, const Launch &request);
  bool isWorthWalking(const Path &path, const Launch &request, const Reach &reach);

  // LaunchShapes.cpp
  std::optional<Scenario> scenarioFor(const Path &path, const Launch &request, const Reach &reach,
                                      bool defaults, std::int64_t ordinary,
                                      const Inputs &chosen = {});
  /// The terms of the grid, the block and the buffers' sizes, in that order.
  llvm::SmallVector<const Term *> sizesOf(const Path &path, const Launch &request,
                                          const Reach &reach);
  /// Walks the launch with other sizes too, since a fault may need one that is not round.
  void walkVariations(const Path &path, const Launch &request, const Reach &reach,
                      const Scenario &first);
  bool walkIn(Path &path, const Launch &request, const Reach &reach, const Scenario &scenario,
              KernelRun::Purpose purpose);
  /// Returns whether the path's memory now shows all of the kernel's effects.
  bool walk(Path &path, const Launch &request, const Reach &reach);

  HostWalk &host;
  /// The launches walked so far, grouped by site and by the kinds of memory that they reach.
  llvm::DenseMap<std::uint64_t, llvm::SmallVector<std::uint64_t, 4>> walked;
};

} // namespace cuvet::engine
