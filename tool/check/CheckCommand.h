// `cuvet check`.
#pragma once

#include "tool/Options.h"
#include "tool/report/Report.h"

namespace cuvet {

/// The `buffers` stand in for their files, which need not exist.
llvm::Expected<Report> runCheck(const Options &options, Texts buffers = {});

/// Prints the IR of the files, and runs no check.
llvm::Error runDumpIr(const Options &options);

} // namespace cuvet
