// Writes a file so that a reader finds all of it or none of it.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace cuvet {

/// Whether a file's other names get the new text too, at the price that it is not written whole.
enum class HardLinks : std::uint8_t { KeepOldText, GetNewText };

/// "-" is the standard output. Symbolic links are followed, and a file keeps its owner and mode.
/// A pipe, a device or an open descriptor is simply written to. The error is the system's own.
llvm::Error writeWhole(llvm::StringRef path, llvm::function_ref<void(llvm::raw_ostream &)> write,
                       HardLinks hardLinks = HardLinks::KeepOldText);

} // namespace cuvet
