// `--fix`: makes the fixes in memory, keeps those that a new analysis bears out, and saves them.
#pragma once

#include "tool/report/Report.h"

namespace cuvet {

using Recheck = llvm::function_ref<llvm::Expected<Report>(const Texts &)>;

/// Only the files that were asked for are changed, so no report may offer a fix in another.
void withdrawFixesOfIncludedFiles(Report &report);

/// Makes the fixes that the report offers, and returns the report of what is left. A dry run prints
/// a diff instead, and returns the report as it was.
llvm::Expected<Report> fixAll(Report report, bool isDryRun, Recheck recheck);

} // namespace cuvet
