// same-address-write and data-race.
#pragma once

#include "runtime/track/Accesses.h"

namespace cuvet::runtime {

/// Sorts a launch's unordered accesses into faults, their effects, and idioms that are harmless.
std::vector<Fault> judgeConflicts(Ledger &ledger, const Launch &launch,
                                  const KernelWatched &watched);

} // namespace cuvet::runtime
