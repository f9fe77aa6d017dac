// Whether all threads of a block surely come to the same barriers, which then need no check.
#pragma once

#include "tool/nvcc/Effect.h"

namespace cuvet::nvcc {

/// For a kernel that calls nothing with a barrier. It holds if each branch that may differ between
/// threads only skips or repeats a stretch of code that has no barrier and no `ret`.
bool hasUniformBarriers(const Function &kernel, llvm::ArrayRef<Effect> effects);

} // namespace cuvet::nvcc
