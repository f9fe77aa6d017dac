// Gives each kernel of a module a clone, a copy with the checks compiled in, which the shim
// launches in its place. The kernels themselves stay as they are.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cuvet::nvcc {

/// The PTX to put after a module's own; empty if none of its kernels can have a clone. `library` is
/// the PTX of runtime/clone/Library.cu.
std::string clonesFor(llvm::StringRef ptx, llvm::StringRef library);

} // namespace cuvet::nvcc
