// Finds a loop that steps through elements, with a counter that none of its stores depends on.
#pragma once

#include "checks/ir/Program.h"

namespace cuvet {

struct IdleCounter {
  ir::SiteId test = 0;
  ir::SiteId store = 0;
};

std::optional<IdleCounter> idleCounterOf(const ir::Program &program, const ir::Function &function,
                                         const ir::Loop &loop);

} // namespace cuvet
