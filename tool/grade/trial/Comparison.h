// Compares what a program printed with what a test expects.
#pragma once

#include "tool/grade/Test.h"

namespace cuvet::grade {

/// White space only parts words and numbers. With a tolerance, a number may be off by that much, or
/// by that share of the expected one.
std::optional<Difference> firstDifference(llvm::StringRef printed, llvm::StringRef expected,
                                          std::optional<double> tolerance);

} // namespace cuvet::grade
