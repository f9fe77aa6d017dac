// Decides which tests a submission has passed, and which findings go with each.
#pragma once

#include "tool/grade/Result.h"

namespace cuvet::grade {

/// The result must have its charges and its trial. A test that it leaves undecided is a concern.
void judgeTests(Result &result, const Rubric &rubric);

} // namespace cuvet::grade
