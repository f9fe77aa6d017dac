// Whether a submission's units make programs that link, and that launch its kernels.
#pragma once

#include "tool/grade/obstacles/Obstacle.h"
#include "tool/grade/obstacles/Units.h"

namespace cuvet::grade {

std::vector<Obstacle> obstaclesToPrograms(Units &units);

} // namespace cuvet::grade
