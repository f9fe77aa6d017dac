// Work that draws no finding only because it was not done, or not handed in as code.
#pragma once

#include "tool/grade/Starter.h"

namespace cuvet::grade {

/// Empty kernels, a program that launches none, and functions of the starter's that have gone.
std::vector<std::string> signsOfUnfinishedWork(Bench &bench, const Starter &starter);

/// The student's files of other kinds that have a kernel which no source has.
std::vector<std::string> strayCode(Bench &bench);

} // namespace cuvet::grade
