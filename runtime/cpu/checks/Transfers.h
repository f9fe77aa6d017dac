// Compares copies, fills and the host's own accesses with work that nothing orders them after.
#pragma once

#include "runtime/cpu/memory/Buffers.h"

namespace cuvet::runtime::cpu {

/// Reports an access of the running work, or of the host if none is running. `code` is the earlier
/// access in a kernel, or 0.
void reportUnordered(const Work &earlier, Address code, bool isWrite, const Access &later,
                     bool isFree = false);

/// For an access of the running kernel, or of the host.
void compareWithTransfers(const Buffer &buffer, const Access &access);
/// For bytes that the host or a transfer uses.
void compareWithKernels(const Buffer &buffer, const Access &access, bool isFree = false);

/// The running work reads or writes a region, which may be of no buffer.
void noteTransfer(const Region &region, bool isWrite, bool isFree = false);
/// Sets `hasHazards` for the kernel that is about to run.
void markHazards();
/// The host has waited, or a buffer is about to go.
void forgetEndedTransfers();
void forgetTransfersOf(Buffer &buffer);

} // namespace cuvet::runtime::cpu
