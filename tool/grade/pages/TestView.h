// What a student is shown of a test, as the templates take it.
#pragma once

#include "tool/grade/Test.h"

#include <llvm/Support/JSON.h>

namespace cuvet::grade {

/// `findings` has the view of each charge. Hints leave out what was expected.
llvm::json::Object testView(const TestResult &result, llvm::ArrayRef<llvm::json::Object> findings,
                            bool hasHintsOnly);

} // namespace cuvet::grade
