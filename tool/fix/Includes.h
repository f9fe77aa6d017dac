// Which headers a place in a file is sure to see, and the edit that adds one.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

/// Whether one of the headers is included before a token in every configuration that compiles it,
/// by the file itself or through the project's headers.
bool seesHeader(const SourceText &source, std::size_t token,
                llvm::ArrayRef<llvm::StringRef> headers, Surroundings &surroundings);

/// Includes a standard header near the top of the file, outside any `#if`.
Edit includeHeader(const SourceText &source, llvm::StringRef header);

} // namespace cuvet
