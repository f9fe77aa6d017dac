// Keeps what the tests expect from the submissions.
#pragma once

#include "tool/Options.h"
#include "tool/grade/Rubric.h"

namespace cuvet::grade {

/// Refuses a rubric or an expected output that lies where a submission would be given it.
llvm::Error checkSecrets(const Rubric &rubric, const Options &options);

} // namespace cuvet::grade
