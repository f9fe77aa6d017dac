// Turns the cures that checks know into edits, where the text allows it.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

/// Code that a macro writes, and notebooks, get no fix.
void addFixes(std::vector<Finding> &findings, Surroundings surroundings);

} // namespace cuvet
