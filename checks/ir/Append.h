// Puts another translation unit into a program.
#pragma once

#include "checks/ir/Program.h"

namespace cuvet::ir {

/// `unit` is a program of one unit that has not been linked.
void append(Program &program, const Program &unit);

} // namespace cuvet::ir
