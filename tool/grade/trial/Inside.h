// The part of a trial that runs inside the sandbox: all that touches what a submission builds or
// leaves behind.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet::grade {

llvm::Error runTrial(const std::string &jobFile);

} // namespace cuvet::grade
