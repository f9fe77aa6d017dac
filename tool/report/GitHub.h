// The report as annotations of GitHub Actions, and as the summary of its step.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeGitHub(llvm::raw_ostream &out, const Report &report);

/// A step shows only ten annotations of each level, so this adds the whole report to the file that
/// GITHUB_STEP_SUMMARY names. Without that variable it does nothing.
llvm::Error appendStepSummary(const Report &report, bool showsKernels);

} // namespace cuvet
