// Turns a launch on the host into kernel walks with a definite shape and arguments.
#pragma once

#include "checks/engine/host/LaunchHistory.h"

namespace cuvet::engine {

class HostWalk;
struct Invocation;

class Launcher {
public:
  explicit Launcher(HostWalk &host);

  void launchWithChevrons(Invocation &call, const Value &kernel);
  /// Starts a request from a kernel's address and the addresses of two `dim3`.
  Launch request(Invocation &call, const Value &kernel, const Value &grid, const Value &block);
  void launch(Path &path, const Launch &request);
  /// Walks a kernel with the shapes that its indexing implies, and unknown arguments.
  void launchUnseen(const ir::Function &kernel);
  /// Walks the last run of each launch that had too many, at the end of a root.
  void walkLastRuns();

  /// The root is walked only to see whether its own launches are right for any caller.
  bool provesOnly = false;

private:
  Reach reachOf(const Path &path, const Launch &request);
  /// Returns whether the path's memory now shows all of the kernel's effects.
  bool walk(Path &path, const Launch &request, const Reach &reach);

  HostWalk &host;
  LaunchHistory history;
  llvm::DenseMap<const ir::Function *, std::vector<ir::VariableId>> variablesOf;
  llvm::DenseMap<const ir::Function *, decltype(Launch::shape)> firstShapes;
};

} // namespace cuvet::engine
