// Turns a launch on the host into kernel walks with a definite shape and arguments.
#pragma once

#include "checks/engine/path/Scenario.h"
#include "checks/engine/walk/World.h"

namespace cuvet::engine {

class Machine;
struct Invocation;

class Launcher {
public:
  struct Request {
    Launch launch;
    /// Null if the kernel is out of sight.
    const ir::Function *kernel = nullptr;
    /// The grid's three extents, then the block's.
    std::array<Value, 6> shape;
    std::vector<Value> arguments;
    std::vector<ir::SiteId> argumentSites;
  };

  explicit Launcher(Machine &host) : host(host) {}

  void launchWithChevrons(Invocation &call, const Value &kernel);
  /// Starts a request from a kernel's address and the addresses of two `dim3`.
  Request request(Invocation &call, const Value &kernel, const Value &grid, const Value &block);
  void launch(Path &path, const Request &request);
  /// Walks a kernel with the shapes that its indexing implies, and unknown arguments.
  void launchUnseen(const ir::Function &kernel);

private:
  /// The objects that the kernel can reach, with whether it may write them.
  using Reach = llvm::SmallMapVector<ObjectId, bool, 8>;

  Reach reachOf(const Path &path, const Request &request);
  bool isWorthWalking(const Path &path, const Request &request, const Reach &reach);
  std::optional<Scenario> scenarioFor(const Path &path, const Request &request, const Reach &reach);
  /// Returns whether the path's memory now shows all of the kernel's effects.
  bool walk(Path &path, const Request &request, const Reach &reach);

  Machine &host;
  /// The launches walked so far, grouped by site and by the kinds of memory that they reach.
  llvm::DenseMap<std::uint64_t, llvm::SmallVector<std::uint64_t, 4>> walked;
};

} // namespace cuvet::engine
