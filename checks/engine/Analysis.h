// Walks a whole linked program, telling the world's observers what happens.
#pragma once

#include "checks/engine/walk/World.h"

namespace cuvet::engine {

/// Walks from each `main`, then from each function of the subject with CUDA code that none of them
/// reached, then each kernel that nothing launched. `doubt` says why some of the project's callers
/// of the subject may not be linked in, if so.
void walkProgram(World &world, const std::optional<std::string> &doubt);

} // namespace cuvet::engine
