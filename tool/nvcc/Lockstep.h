// Whether a kernel seems to count on the lanes of a warp staying together.
#pragma once

#include "tool/nvcc/Ptx.h"

namespace cuvet::nvcc {

/// `functions` are the kernel and those that it calls. The manifest must have their fences and
/// polls.
bool countsOnLockstep(const Module &module, llvm::ArrayRef<const Function *> functions,
                      const runtime::clone::Manifest &manifest);

} // namespace cuvet::nvcc
