// The report for people, in the manner of a compiler.
#pragma once

#include "tool/report/Report.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet {

void writeText(llvm::raw_ostream &out, const Report &report, bool inColour);

} // namespace cuvet
