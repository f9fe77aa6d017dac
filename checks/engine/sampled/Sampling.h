// Chooses which blocks and threads of a launch to walk.
#pragma once

#include "checks/engine/Audit.h"

namespace cuvet::engine {

struct WalkResult {
  /// The memory now shows all of the kernel's effects.
  bool isExact = false;
  std::uint64_t steps = 0;
};

/// Walks the launch and applies its effects to `memory`.
WalkResult walkKernel(World &world, const KernelRun &run, Memory &memory, Audit &audit);

} // namespace cuvet::engine
