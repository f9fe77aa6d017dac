// The host walk takes calls to succeed. This says when that leaves out more than an error exit.
#pragma once

#include "checks/engine/state/Path.h"

namespace cuvet::engine {

/// Whether one side of the branch at which the frame stands changes a variable or allocates, as the
/// other side does not, and then lets the program go on.
bool recovers(const ir::Program &program, const Frame &frame, bool side);
/// Whether its caller can learn of what it did only from the number that it returns.
bool isSelfContained(const ir::Program &program, const ir::Function &function);

} // namespace cuvet::engine
