// The report in SARIF 2.1.0, for code scanning and editors.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeSarif(llvm::raw_ostream &out, const Report &report);

} // namespace cuvet
