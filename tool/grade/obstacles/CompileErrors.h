// Why a compiler would reject one file.
#pragma once

#include "tool/grade/obstacles/Obstacle.h"
#include "tool/grade/obstacles/Units.h"

namespace cuvet::grade {

/// Its errors, and the headers that should have been handed in with it.
std::vector<Obstacle> compileErrorsOf(const Units::Unit &unit, Units &units);

/// Whether a header belongs to a library, another system or a well-known course, by its name.
bool isWellKnownHeader(llvm::StringRef spelling);

} // namespace cuvet::grade
