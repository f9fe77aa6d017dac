// `cuvet check`.
#pragma once

#include "tool/check/Options.h"

namespace cuvet {

/// Returns whether there were findings.
llvm::Expected<bool> runCheck(const CheckOptions &options);

} // namespace cuvet
