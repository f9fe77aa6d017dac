// Turns addresses into lines and variables.
#pragma once

#include "tool/run/ProcessLog.h"

namespace cuvet::run {

/// Fills in the log's `located` and `variables`, for the sites that its records use.
void symbolise(ProcessLog &log);

/// A frame at this line, which may be the user's or not.
SourceFrame frameAt(llvm::StringRef path, unsigned line);

} // namespace cuvet::run
