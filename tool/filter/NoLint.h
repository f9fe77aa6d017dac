// The comments with which a file accepts its findings, as in clang-tidy.
#pragma once

#include "tool/report/Report.h"

namespace cuvet {

/// Takes out the faults at the commented lines, and adds a note to each file whose comments are
/// faulty.
void applyNoLint(Report &report);

} // namespace cuvet
