// The report as annotations of GitHub Actions.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeGitHub(llvm::raw_ostream &out, const Report &report);

} // namespace cuvet
