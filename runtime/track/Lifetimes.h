// bad-free and leak.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

/// Says why CUDA refused to free a pointer. Returns the finding, or 0 if the pointer is not to
/// blame.
Counter explainFailedFree(Ledger &ledger, const Returned &call);

void reportFreeOnHost(Ledger &ledger, const FreedOnHost &event);

void reportLeaks(Ledger &ledger, const Exited &event);

} // namespace cuvet::runtime
