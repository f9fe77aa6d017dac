// Finds and links the project's other files that a file's CUDA code calls, or is called from.
#pragma once

#include "tool/check/SharedWork.h"

namespace cuvet {

/// Leaves the subject's program linked, with a doubt on each function whose callers may not all
/// have been found.
void linkRelatedUnits(SharedWork::Unit &subject, const SharedWork &work,
                      const frontend::Configuration &configuration);

} // namespace cuvet
