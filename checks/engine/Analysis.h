// Walks a whole linked program, telling the world's observers what happens.
#pragma once

#include "checks/engine/World.h"
#include "checks/ir/Focus.h"

namespace cuvet::engine {

/// Walks from each `main`, then from each function of the subject with CUDA code that none of them
/// reached, then each kernel that nothing launched.
void walkProgram(World &world, ir::Focus &focus);

} // namespace cuvet::engine
