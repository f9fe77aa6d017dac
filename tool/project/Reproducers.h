// The programs that `confirm --reproducer` keeps. They are no part of the project that holds them:
// taken for its callers, they would change its findings.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace cuvet {

inline constexpr llvm::StringRef reproducerSuffix = ".cuvet.cu";

inline bool isReproducer(llvm::StringRef path) { return path.ends_with(reproducerSuffix); }

} // namespace cuvet
