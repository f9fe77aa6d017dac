// Follows a loop for all its rounds at once.
//
// One round is walked with a symbol for its number. A variable that moves by a fixed step is a term
// in that number; any other that changes is a symbol, of which only its sign and direction may be
// known.
#pragma once

#include "checks/engine/symbolic/SymbolicWalk.h"

namespace cuvet::engine {

/// The path is about to enter a loop. Returns the paths that leave it.
Paths followLoop(SymbolicWalk &walk, const Path &path);

} // namespace cuvet::engine
