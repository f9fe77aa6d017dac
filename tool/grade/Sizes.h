// Checks a submission again with the arguments that the rubric gives its program.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/Rubric.h"

namespace cuvet::grade {

/// Adds to the report of the `subjects` the faults that only those arguments show.
llvm::Error checkWithArguments(Report &report, const Bench &bench,
                               llvm::ArrayRef<std::string> subjects, Options options,
                               const Rubric &rubric);

} // namespace cuvet::grade
