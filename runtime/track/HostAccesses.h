// What host code touched and should not have, and indices past an array's declared bounds.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

/// device-pointer-on-host, symbol-misuse, use-after-free or out-of-bounds.
void reportHostStray(Ledger &ledger, const HostStrayed &event);

/// `launch` is the one that is running, if the index is a kernel's.
Observed explainIndex(const Launch &launch, const IndexStrayed &event);

} // namespace cuvet::runtime
