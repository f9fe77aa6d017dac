// Decides whose each finding is, and what it costs.
#pragma once

#include "tool/grade/Result.h"
#include "tool/grade/Starter.h"

namespace cuvet::grade {

/// In the order of their places. The `observed` findings are those that only a run showed.
std::vector<Charge> chargesFor(const std::vector<Finding> &findings,
                               const std::vector<Finding> &observed, Bench &bench,
                               const Starter &starter, const Rubric &rubric);

/// Gives the tests and charges their deductions, and returns the points that are left. A slip costs
/// the points of the tests that it fails or its finding's deduction, whichever is more.
Points deduct(Result &result, const Rubric &rubric);

} // namespace cuvet::grade
