// Finds and links the project's other files that a file's CUDA code calls, or is called from.
#pragma once

#include "tool/frontend/Parse.h"

namespace cuvet {

/// The project's `.cu` files that include a header by name, nearest first.
std::vector<std::string> includersOf(const std::string &header, Project &project);

/// Leaves the program linked, with a doubt on each function whose callers may not all have been
/// found.
void linkCompanions(ir::Program &program, const frontend::Setup &setup, Project &project);

} // namespace cuvet
