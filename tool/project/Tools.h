// Runs another program for what it prints.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace cuvet {

/// The standard output of a command that is found on the PATH and given no shell. If it ends with a
/// status above `worstStatus`, the error is the first line of its standard error.
llvm::Expected<std::string> outputOf(llvm::ArrayRef<llvm::StringRef> command, int worstStatus = 0);

} // namespace cuvet
