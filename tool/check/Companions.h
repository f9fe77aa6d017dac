// Finds and links the project's other files that a file's CUDA code calls, or is called from.
#pragma once

#include "tool/frontend/Parse.h"

namespace cuvet {

/// Leaves the program linked, with a doubt on each function whose callers may not all have been
/// found.
void linkCompanions(ir::Program &program, const frontend::Setup &setup, Project &project,
                    const frontend::Configuration &configuration);

} // namespace cuvet
