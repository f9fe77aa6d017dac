// Sends a report where the options say, in their format.
#pragma once

#include "tool/Options.h"
#include "tool/report/Report.h"

namespace cuvet {

/// Refuses a destination that is bound to fail or to do harm, before any work is spent.
llvm::Error checkOutput(const Options &options);

/// Sorts the report on the way.
llvm::Error writeReport(Report &report, const Options &options);

} // namespace cuvet
