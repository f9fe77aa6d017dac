// A check of faults that lie in the state of one host path. The walk may follow a path that no run
// takes, so such a fault counts only if the program's inputs lead there, or if no path does better.
#pragma once

#include "checks/KernelCheck.h"

namespace cuvet {

class PathCheck : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void rootEnded(bool complete) override;

protected:
  /// Says that the code where the path stands is sound on this path, as far as is known. `part`
  /// tells several judgements at one place apart.
  void acquit(const engine::Path &path, unsigned part = 0);
  /// Says that it is faulty. Of several findings about one object, the first stands for all.
  void suspect(const engine::Path &path, llvm::function_ref<Finding()> describe, About about,
               unsigned part = 0);

  /// How many walks from a root have ended.
  unsigned roots = 0;

private:
  struct Suspicion {
    Fault fault;
    bool isReachedByInputs = false;
    bool isUnconditional = false;
  };

  llvm::MapVector<std::uint64_t, Suspicion> suspicions;
  llvm::DenseSet<std::uint64_t> acquitted;
};

/// Whether the object has certainly been freed on this path.
bool isFreed(const engine::Path &path, engine::ObjectId object);

/// Whether a destructor makes the call at this site.
bool isInDestructor(const ir::Program &program, ir::SiteId call);

/// Whether the object is host memory that the GPU cannot reach.
bool isPageable(const engine::World &world, const engine::Path &path, engine::ObjectId object);

} // namespace cuvet
