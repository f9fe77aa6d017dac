// What a student is shown of their result, as the templates take it.
#pragma once

#include "tool/grade/Result.h"

#include <llvm/Support/JSON.h>

namespace cuvet::grade {

/// Its `findings` are those that are or may be the student's.
llvm::json::Object feedbackOf(const Result &result, bool hasHintsOnly);

} // namespace cuvet::grade
