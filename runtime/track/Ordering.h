// missing-sync, and a free in one stream of what another still uses.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

void reportUnordered(Ledger &ledger, const Unordered &event);

} // namespace cuvet::runtime
