// Names findings by what their lines say rather than where those are, so that edits elsewhere in a
// file leave the names alone.
#pragma once

#include "tool/report/Report.h"

namespace cuvet {

/// Stays the same when a line is indented or spaced anew, or its `//` comment changes.
std::string fingerprintOf(llvm::StringRef check, llvm::StringRef line);

/// One for each of the report's findings, and no two alike.
std::vector<std::string> fingerprintsOf(const Report &report);

} // namespace cuvet
