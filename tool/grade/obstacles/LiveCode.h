// The instructions of a function that some run may come to.
#pragma once

#include "checks/ir/Program.h"

#include <llvm/ADT/BitVector.h>

namespace cuvet::grade {

/// It leaves out what follows a `return` or an `exit`, and what constants and local switches such
/// as `bool onGpu = false` turn off.
llvm::BitVector liveInstructionsOf(const ir::Program &program, const ir::Function &function);

} // namespace cuvet::grade
