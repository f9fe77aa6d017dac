// barrier-divergence, warp-sync and deadlock: threads that do not meet, or never stop waiting.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

Observed explainStall(const Launch &launch, const Stalled &stall);

} // namespace cuvet::runtime
