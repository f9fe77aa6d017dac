// `cuvet check`.
#pragma once

#include "tool/Options.h"
#include "tool/report/Report.h"

namespace cuvet {

llvm::Expected<Report> runCheck(const Options &options);

/// Prints the IR of the files, and runs no check.
llvm::Error runDumpIr(const Options &options);

} // namespace cuvet
