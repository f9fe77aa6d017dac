// Writes a file so that a reader finds all of it or none of it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace cuvet {

/// "-" is the standard output. The error is the system's own.
llvm::Error writeWhole(llvm::StringRef path, llvm::function_ref<void(llvm::raw_ostream &)> write);

} // namespace cuvet
