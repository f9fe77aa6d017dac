// Tells from its source whether a submission would build and run a kernel.
#pragma once

#include "tool/grade/Bench.h"
#include "tool/grade/obstacles/Obstacle.h"

namespace cuvet::grade {

/// Works in a process of its own, and fails if that does.
llvm::Expected<std::vector<Obstacle>> surveyObstacles(Bench &bench, const Options &options);

} // namespace cuvet::grade
