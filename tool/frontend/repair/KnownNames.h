// Names whose meaning is certain though their header is missing, or was never included.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cuvet::frontend {

/// Lines that declare the name. `scope` is empty, or a namespace such as "std::".
std::optional<std::string> knownDeclaration(llvm::StringRef scope, llvm::StringRef name);

/// Whether a missing header is a library's or a course's, rather than the program's own.
bool isLibraryHeader(llvm::StringRef name);

/// Whether a header is that of NVIDIA's samples with the operators for `float4` and its kin.
bool isVectorArithmetic(llvm::StringRef header);

} // namespace cuvet::frontend
