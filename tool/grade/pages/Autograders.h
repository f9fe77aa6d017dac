// One submission's `results.json`, as Gradescope and PrairieLearn specify it.
#pragma once

#include "tool/Options.h"
#include "tool/grade/Result.h"

namespace cuvet::grade {

void writeForAutograder(llvm::raw_ostream &out, const Result &result, const GradeOptions &options);

} // namespace cuvet::grade
