// missing-sync, and a free in one stream of what another still uses.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

void reportUnordered(Ledger &ledger, const Unordered &event);
void reportLostOutput(Ledger &ledger, const OutputLost &event);

} // namespace cuvet::runtime
