// The report for GitLab's Code Quality.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeGitLab(llvm::raw_ostream &out, const Report &report);

} // namespace cuvet
