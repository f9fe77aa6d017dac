// Decides which tests a submission has passed, and which findings go with each.
#pragma once

#include "tool/grade/Result.h"

namespace cuvet::grade {

/// The result must have its charges, and its trial if there was one. A test that it leaves
/// undecided is a concern.
void judgeTests(Result &result, const Rubric &rubric);

/// Whether two of its charges, by their indices, are likely to have one cause. Without tests, none
/// are taken to.
bool areOneSlip(const Result &result, std::size_t first, std::size_t second);

} // namespace cuvet::grade
