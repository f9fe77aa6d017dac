// `--html`: a report with its pictures, for a browser or a notebook's cell.
#pragma once

#include "tool/Options.h"
#include "tool/report/Report.h"

namespace cuvet {

/// Fails before any work is done if the page that the options name cannot or must not be written.
llvm::Error checkPage(const Options &options);

/// Does nothing unless the options name a page.
llvm::Error writePage(const Report &report, const Options &options);

} // namespace cuvet
