// What all entries from the program's code share.
#pragma once

#include "runtime/cpu/api/Lacks.h"
#include "runtime/cpu/checks/HostAccesses.h"
#include "runtime/cpu/checks/KernelAccesses.h"

/// Where the program goes on after the call.
#define CUVET_CALLER cuvet::runtime::addressOf(__builtin_return_address(0))

namespace cuvet::runtime::cpu {

inline void touch(const void *address, std::uint64_t size, Address code, Touch::Kind kind) {
  if (running)
    touchOnDevice(*running, {addressOf(address), size, code, kind});
  else
    touchOnHost({addressOf(address), size, code, kind});
}

/// Refuses a call that only a kernel may make.
inline Worker &workerFor(Address code) {
  if (!running)
    refuse(siteOfCall(code),
           "a way to call GPU code from the host, which nvcc does not allow either");
  return *running;
}

} // namespace cuvet::runtime::cpu
