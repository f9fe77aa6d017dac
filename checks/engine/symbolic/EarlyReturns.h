// In a loop that steps by the size of the grid, a thread's later elements have nobody else. So a
// test of this one's data must not end the thread.
#pragma once

#include "checks/engine/symbolic/SymbolicWalk.h"

namespace cuvet::engine {

/// `exit` leaves the current round of such a loop, whose accesses start at `firstAccess`.
void noteEarlyReturn(SymbolicWalk &walk, const Path &exit, const Fact &test,
                     std::size_t firstAccess);

} // namespace cuvet::engine
