// `cuvet confirm`.
#pragma once

#include "tool/Options.h"
#include "tool/report/Report.h"

namespace cuvet {

llvm::Expected<Report> runConfirm(Options options);

} // namespace cuvet
