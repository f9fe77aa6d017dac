// `cuvet grade`.
#pragma once

#include "tool/Options.h"

namespace cuvet {

/// Whether there are findings that `--fail-on` counts, or submissions for a person to look at.
llvm::Expected<bool> runGrade(Options options);

} // namespace cuvet
