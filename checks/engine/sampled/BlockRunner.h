// Lets the threads of a block take turns, from barrier to barrier, and sees where they part.
#pragma once

#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {

class BlockRunner {
public:
  BlockRunner(KernelWalk &walk, llvm::ArrayRef<Triple> indices)
      : walk(walk), indices(indices), start(walk.startingPath()) {}

  /// Returns false if the walk has run out of steps.
  bool run(const Triple &block);

  /// Of all blocks so far.
  std::uint64_t steps = 0;

private:
  bool resume(Runner &runner);
  void release();
  /// Compares the others with a thread that waits at that position.
  void compareBarriers(std::uint64_t position);
  void compareGridBarriers();
  void report(const Divergence &divergence);

  KernelWalk &walk;
  llvm::ArrayRef<Triple> indices;
  const Path start;
  std::vector<Runner> runners;
  std::uint32_t releases = 0;
  /// Some thread of this block has come to a barrier that it might also have gone round.
  bool hasGuardedBarriers = false;
  /// The first thread of the first block whose barriers were certain, once it has ended.
  std::optional<Runner> reference;
};

} // namespace cuvet::engine
