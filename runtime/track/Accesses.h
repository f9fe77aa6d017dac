// What a patched kernel touched and should not have: out-of-bounds, host-pointer-to-kernel,
// use-after-free, unallocated-pointer, shared-memory-size and uninitialized-memory.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

/// A finding, and what identifies the fault that it is about.
struct Fault {
  Observed finding;
  std::uint64_t subject = 0;
};

/// The accesses outside the memory that the kernel may use, the likeliest cause of a crash first.
std::vector<Fault> judgeStrays(Ledger &ledger, const Launch &launch, const KernelWatched &watched);

std::vector<Fault> judgeUnwritten(Ledger &ledger, const Launch &launch,
                                  const KernelWatched &watched);

/// "reads", "writes" or "atomically updates".
const char *verbOf(const Touch &touch);

/// As in "byte 8 of a buffer of 400 bytes in device memory".
std::string spellAddress(const Ledger &ledger, const Incident &incident);

} // namespace cuvet::runtime
