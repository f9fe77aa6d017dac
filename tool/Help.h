// What `--help` prints.
#pragma once

#include <llvm/Support/Error.h>

namespace cuvet {

/// Prints a command's help, or the list of commands for an empty name or an option.
llvm::Error runHelp(llvm::StringRef command);

} // namespace cuvet
