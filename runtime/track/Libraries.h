// Faults in what a program gives to Thrust, CUB, cuBLAS and cuRAND.
#pragma once

#include "runtime/track/Accesses.h"

namespace cuvet::runtime {

Observed explainMisuse(const Ledger &ledger, const LibraryMisused &event);

/// Puts a fault inside an algorithm at the program's call of it. The access becomes a remark, since
/// it may be in the program's own function object.
void moveToCall(Fault &fault, const Launch &launch);

} // namespace cuvet::runtime
