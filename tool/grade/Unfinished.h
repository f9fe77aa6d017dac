// Work that draws no finding only because it was not done, or not handed in as code.
#pragma once

#include "tool/grade/Bench.h"

namespace cuvet::grade {

/// The kernels that are launched, but do nothing.
std::vector<std::string> idleKernels(Bench &bench);

/// The student's files of other kinds that have a kernel which no source has.
std::vector<std::string> strayCode(Bench &bench);

} // namespace cuvet::grade
