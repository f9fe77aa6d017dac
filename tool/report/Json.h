// The JSON report.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeJson(llvm::raw_ostream &out, const Report &report);

} // namespace cuvet
