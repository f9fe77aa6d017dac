// What makes a submission one for a person to look at.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/Result.h"

namespace cuvet::grade {

/// Counts a source's `NOLINT` comments, and notes what could show cuvet other code than nvcc
/// builds.
void reviewSource(Result &result, const Bench::Source &source);

/// Notes what the analysis lost, the charges that are unclear, and a run that went wrong.
void reviewOutcome(Result &result, const Bench &bench);

} // namespace cuvet::grade
