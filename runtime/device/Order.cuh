// Whether two accesses are ordered, by barriers, by a warp's meetings or by atomics.
#pragma once

#include "runtime/device/Reports.cuh"

namespace cuvet::runtime::device {

constexpr unsigned warpBits = 5;

__device__ __forceinline__ unsigned threadOf(Cell cell) { return cell >> threadShift; }
__device__ __forceinline__ unsigned stampOf(Cell cell) {
  return static_cast<unsigned>(cell) >> stampShift;
}

__device__ __forceinline__ unsigned threadInGrid(const Plan &plan) {
  return static_cast<unsigned>(blockInGrid()) << plan.threadBits | threadInBlock();
}

/// Whether nothing but atomics could order the two. A count that has run out orders everything.
__device__ __forceinline__ bool areConcurrent(unsigned threadBits, Cell a, Cell b) {
  const unsigned threads = threadOf(a ^ b);
  const unsigned stamps = stampOf(a ^ b);
  if (threads >> threadBits)
    return true;
  if (threads == 0 || stamps >> tickBits || stampOf(b) >> tickBits == lastPhase)
    return false;
  return threads >> warpBits || (stamps == 0 && (stampOf(b) & lastTick) != lastTick);
}

/// Fences cannot be patched. So an access counts as published once its warp, or after a barrier its
/// block, has used an atomic, and as received by a thread whose warp or block has used one.
__device__ __forceinline__ bool isHandedOver(const Plan &plan, Cell earlier, Cell now) {
  const unsigned warps = 1U << (plan.threadBits - warpBits);
  const unsigned giver = threadOf(earlier) >> warpBits;
  const unsigned taker = threadOf(now) >> warpBits;
  bool isPublished = false;
  bool isReceived = false;
#pragma unroll 1
  for (unsigned other = 0; other < warps; ++other) {
    const unsigned last = fresh(plan.lastAtomics[giver ^ other]);
    const unsigned first = fresh(plan.firstAtomics[taker ^ other]);
    const bool isLate = stampOf(earlier) >> tickBits == lastPhase;
    isPublished |=
        last > (other == 0 || isLate ? stampOf(earlier) : (stampOf(earlier) | lastTick) + 1);
    isReceived |= first != 0 && (other == 0 || first <= (stampOf(now) & ~lastTick) ||
                                 stampOf(now) >> tickBits == lastPhase);
  }
  return isPublished && isReceived;
}

__device__ __forceinline__ void passBarrier(const Plan &plan) {
  std::uint16_t &stamp = onGpu(plan.stamps)[threadInGrid(plan)];
  if (stamp >> tickBits < lastPhase)
    stamp = (stamp | lastTick) + 1;
  else
    raise(plan, plan.results->lacksPhases);
}

/// Gives the lanes that are here a stamp that no lane of the warp has had. Two lanes that hold the
/// same stamp have thus not met since they got it.
__device__ __forceinline__ void meetWarp(const Plan &plan) {
  const unsigned thread = threadInGrid(plan);
  const unsigned stamp = plan.stamps[thread];
  if ((stamp & lastTick) == lastTick)
    return;
  // One lane does it for all: the patch may be inside a collective, where it cannot shuffle.
  unsigned lanes = __activemask();
  if (thread % warpSize + 1 != static_cast<unsigned>(__ffs(static_cast<int>(lanes))))
    return;
  std::uint32_t *latest = &plan.ticks[thread >> warpBits];
  unsigned tick = 0;
  // Written as PTX, or the compiler combines the lanes' atomics with a shuffle.
  asm volatile("red.relaxed.cta.global.max.u32 [%1], %2;\n"
               "atom.relaxed.cta.global.inc.u32 %0, [%1], 0xFFFFFFFF;"
               : "=r"(tick)
               : "l"(latest), "r"(stamp >> tickBits << 16)
               : "memory");
  const unsigned next = (stamp & ~lastTick) | min((tick & 0xFFFF) + 1, lastTick);
#pragma unroll 1
  for (; lanes != 0; lanes &= lanes - 1)
    onGpu(plan.stamps)[(thread >> warpBits << warpBits) + __ffs(static_cast<int>(lanes)) - 1] =
        next;
}

__device__ __forceinline__ void passAtomic(const Plan &plan) {
  const unsigned thread = threadInGrid(plan);
  const unsigned stamp = plan.stamps[thread];
  const unsigned warp = thread >> warpBits;
  if (fresh(plan.lastAtomics[warp]) <= stamp) {
    atomicCAS(&plan.firstAtomics[warp], 0, stamp + 1);
    atomicMax(&plan.lastAtomics[warp], stamp + 1);
    __threadfence();
  }
  meetWarp(plan);
}

} // namespace cuvet::runtime::device
