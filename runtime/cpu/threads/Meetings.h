// Ends the waits of a block's threads for parts of it, and reports those that cannot end well.
#pragma once

#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {

/// Completes the warp functions that have all their lanes. If the warp `isQuiet`, no more lanes are
/// on their way, so `__activemask` is answered too.
void releaseLanes(Worker &worker, Warp &warp, bool isQuiet);

/// These return whether they let any thread go on.
bool releaseGroups(Worker &worker);
/// For lanes whose mask names one that waits at a barrier.
bool releaseStrandedLanes(Worker &worker);

void reportSplitBarrier(Worker &worker);

/// Adds the block's threads that have not ended, by where they wait.
void addParties(std::vector<Stalled::Party> &parties, const Block &block);

/// Reports a stall once for each launch and place.
void report(Worker &worker, Stalled::Cause cause, const Thread &thread,
            const Thread *other = nullptr);

} // namespace cuvet::runtime::cpu
