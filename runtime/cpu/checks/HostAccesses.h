// Checks each access of the host's code.
#pragma once

#include "runtime/cpu/memory/Buffers.h"
#include "runtime/cpu/memory/Heap.h"

namespace cuvet::runtime::cpu {

/// Whether there is work that the host has not waited for.
extern std::atomic<bool> isDeviceBusy;

/// For all but the usual cases. An access that would crash the program beside a GPU crashes it
/// here.
void judgeHostAccess(const Access &access);

[[gnu::always_inline]] inline bool isPlainHostAccess(Address address, std::uint64_t size) {
  if (bufferRange.holds(address)) {
    const Buffer *buffer = buffers::around(address);
    return buffer && buffer->isForHost() && buffer->fits(address, size) &&
           !isDeviceBusy.load(std::memory_order_relaxed);
  }
  return !buffers::outlierRange.holds(address) &&
         (!heapRange.holds(address) || heap::holds(heap::blockAt(address), address, size));
}

inline void touchOnHost(const Access &access) {
  if (access.size != 0 && !isPlainHostAccess(access.address, access.size))
    judgeHostAccess(access);
}

} // namespace cuvet::runtime::cpu
