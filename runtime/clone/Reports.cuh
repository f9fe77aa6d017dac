// How a clone tells the host of what it found, once for each site and cause.
#pragma once

#include "runtime/clone/Layout.h"
#include "runtime/device/Threads.cuh"

namespace cuvet::runtime::clone {

using device::blockInGrid;
using device::fresh;
using device::onGpu;
using device::threadInBlock;

__device__ __forceinline__ Details detailsOf(unsigned bits) {
  return __builtin_bit_cast(Details, bits);
}

/// For what no thread changes.
template <typename T> __device__ __forceinline__ T *fixed(T *const &place) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<T *>(__ldg(reinterpret_cast<const unsigned long long *>(&place)));
}

__device__ __forceinline__ void raise(Plan &plan, Lack lack) {
  if (!plan.lacks[lack])
    plan.lacks[lack] = plan.results->lacks[lack] = 1;
}

/// The low bits of `what` are a report's kind, and these follow. The rest tells apart the reports
/// of one site and kind.
enum Remark : std::uint8_t { KindMask = 15, InShared = 16, ValuesDiffer = 32 };
constexpr unsigned causeShift = 6;

extern "C" __device__ __noinline__ void cuvetSend(Plan *plan, unsigned what, unsigned details,
                                                  std::uint64_t address, std::uint64_t other) {
  constexpr unsigned probes = 16;
  plan = onGpu(plan)->keeper;
  const Cell key = Cell{details} << 32 | what;
  const auto hash = static_cast<unsigned>(key * 0x9E3779B97F4A7C15ULL >> 40);
#pragma unroll 1
  for (unsigned probe = 0; probe < probes; ++probe) {
    const unsigned index = (hash + probe) % reportCount;
    Cell entry = onGpu(plan)->reportKeys[index];
    if (entry == 0)
      entry = atomicCAS(&onGpu(plan)->reportKeys[index], 0, key);
    if (entry == 0) {
      volatile Report &sent = plan->results->reports[index];
      reinterpret_cast<volatile unsigned &>(sent.details) = details;
      sent.isShared = what & InShared;
      sent.valuesDiffer = what & ValuesDiffer;
      sent.thread = threadInBlock();
      sent.block = blockInGrid();
      sent.address = address;
      sent.other = other;
      sent.gridShape[0] = gridDim.x;
      sent.gridShape[1] = gridDim.y;
      sent.gridShape[2] = gridDim.z;
      sent.blockShape[0] = blockDim.x;
      sent.blockShape[1] = blockDim.y;
      sent.blockShape[2] = blockDim.z;
      __threadfence_system();
      sent.kind = what & KindMask;
      plan->results->hasReports = 1;
      __threadfence_system();
      static_cast<volatile std::uint8_t &>(plan->isSent[index]) = 1;
      return;
    }
    if (entry != key)
      continue;
    // These may end the kernel, so they wait until their report is out.
    const bool isFatal = (what & KindMask) <= OutsideArray || (what & KindMask) == OutsideMask;
#pragma unroll 1
    for (unsigned tries = 0; isFatal && tries < 10000 && !fresh(plan->isSent[index]); ++tries)
      __nanosleep(100);
    return;
  }
  raise(*plan, LacksReports);
}

} // namespace cuvet::runtime::clone
