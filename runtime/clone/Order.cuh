// Whether two accesses are ordered: by barriers, by a warp's syncs, or by fences and signals.
// docs/memory-model.md has the rules.
#pragma once

#include "runtime/clone/Reports.cuh"

namespace cuvet::runtime::clone {

constexpr unsigned laneBits = 5;
constexpr unsigned globalTickBits = 4;
constexpr unsigned lastGlobalTick = (1U << globalTickBits) - 1;
constexpr unsigned globalClockShift = 50;

/// Where the fields of a cell lie, in shared memory or in global.
template <bool IsShared> struct Fields {
  static constexpr unsigned clockShift = IsShared ? 32 : globalClockShift;
  static constexpr unsigned phaseShift = clockShift + (IsShared ? tickBits : globalTickBits);
  static constexpr unsigned mostTicks = IsShared ? lastTick : lastGlobalTick;
  static constexpr unsigned latePhase = IsShared ? lateClock >> tickBits : lastGlobalPhase;

  static __device__ unsigned thread(Cell cell) {
    return cell >> threadShift & ((1U << (clockShift - threadShift)) - 1);
  }
  static __device__ unsigned phase(Cell cell) { return cell >> phaseShift; }
  static __device__ unsigned tick(Cell cell) { return cell >> clockShift & mostTicks; }
};

__device__ __forceinline__ unsigned kindOf(Cell cell) { return cell >> kindShift & 3; }
__device__ __forceinline__ unsigned bytesOf(Cell cell) { return cell >> bytesShift & 15; }
__device__ __forceinline__ unsigned ownLane() { return 1U << threadInBlock() % warpSize; }

/// `thread` counts from the launch's first.
__device__ __forceinline__ Signals *signalsOfBlock(const Plan &plan, unsigned thread) {
  return plan.signals +
         std::uint64_t{thread >> plan.threadBits} * ((1U << (plan.threadBits - laneBits)) + 1);
}

__device__ __forceinline__ Signals *signalsOfWarp(const Plan &plan, unsigned thread) {
  return signalsOfBlock(plan, thread) + 1 + ((thread & ((1U << plan.threadBits) - 1)) >> laneBits);
}

__device__ __forceinline__ unsigned threadInGrid(const Plan &plan) {
  return static_cast<unsigned>(blockInGrid()) << plan.threadBits | threadInBlock();
}

__device__ __forceinline__ void raiseTo(std::uint32_t &place, unsigned value) {
  if (fresh(place) < value)
    atomicMax(&place, value);
}

__device__ __forceinline__ void addLane(std::uint32_t &lanes) {
  if (!(fresh(lanes) & ownLane()))
    atomicOr(&lanes, ownLane());
}

/// Whether this thread has done it, or one that it has met at a warp sync or a barrier.
__device__ __forceinline__ bool hasDone(unsigned lanes, unsigned firstInBlock, unsigned clock,
                                        unsigned partners) {
  return lanes & (partners | ownLane()) || ~firstInBlock < (clock & ~lastTick);
}

/// Whether `giver` has fenced and then signalled since its clock was `then`, and this thread has
/// seen a signal and then fenced. Which signal is not kept, so two locks count as one.
__device__ __forceinline__ bool isHandedOver(const Plan &plan, unsigned giver, unsigned then,
                                             Scope scope, bool isFresh, unsigned clock,
                                             unsigned partners) {
  const Signals &ownWarp = *signalsOfWarp(plan, threadInGrid(plan));
  const Signals &ownBlock = *signalsOfBlock(plan, threadInGrid(plan));
  if (!hasDone(fresh(ownWarp.acquired[scope]), fresh(ownBlock.acquired[scope]), clock, partners) &&
      !(isFresh && hasDone(fresh(ownWarp.seen), fresh(ownBlock.seen), clock, partners)))
    return false;
  const Signals &warp = *signalsOfWarp(plan, giver);
  const Signals &block = *signalsOfBlock(plan, giver);
  const unsigned phaseEnd = then >= lateClock ? then : then | lastTick;
  return (fresh(warp.fenced[scope]) > then || fresh(block.fenced[scope]) > phaseEnd) &&
         (fresh(warp.signalled) > then || fresh(block.signalled) > phaseEnd);
}

/// Takes a closer look at two accesses that no barrier orders, and reports them if need be.
template <bool IsShared>
__device__ __forceinline__ void judge(Plan &plan, unsigned details, std::uint64_t address,
                                      Cell earlier, Cell mine, ReportKind kind, unsigned clock,
                                      unsigned partners) {
  using Its = Fields<IsShared>;
  const unsigned threads = Its::thread(earlier ^ mine);
  const bool isOwnBlock = IsShared || threads >> plan.threadBits == 0;
  const bool isWrite = detailsOf(details).isWrite;
  if (isOwnBlock && isWrite && kind == AfterWrite && kindOf(earlier) >= BlockAtomic &&
      kindOf(mine) >= BlockAtomic)
    return;
  if (isOwnBlock && Its::phase(mine) >= Its::latePhase)
    return raise(plan, LacksPhases);
  if (threads >> laneBits == 0 && partners >> Its::thread(earlier) % warpSize & 1) {
    if (Its::tick(earlier) < (clock & lastTick) && Its::tick(earlier) < Its::mostTicks)
      return;
    if (Its::tick(earlier) == Its::mostTicks)
      return raise(plan, LacksTicks);
  }
  if (plan.signals) {
    const unsigned giver = IsShared ? threadInGrid(plan) ^ (threads & ((1U << plan.threadBits) - 1))
                                    : Its::thread(earlier) - plan.firstSerial;
    const unsigned then = Its::phase(earlier) << tickBits | min(Its::tick(earlier), lastTick - 1);
    const bool isFresh = isWrite ? kindOf(mine) != PlainWrite : detailsOf(details).isFresh;
    if (isHandedOver(plan, giver, then, isOwnBlock ? Block : Device, isFresh, clock, partners))
      return;
    // The block that has drawn the last ticket resets the counter.
    if (!isOwnBlock && kind == AfterWrite && kindOf(earlier) == Atomic &&
        fresh(signalsOfBlock(plan, threadInGrid(plan))->seen))
      return;
  }
  const bool differ = isWrite && kind == AfterWrite && (earlier ^ mine) % (1U << siteShift) != 0;
  const unsigned reach = !isOwnBlock + (threads >> laneBits != 0);
  const unsigned cause = (earlier & ((1U << bytesShift) - 1)) >> siteShift << 2 | reach;
  cuvetSend(&plan,
            cause << causeShift | (differ ? ValuesDiffer : 0) | (IsShared ? InShared : 0) | kind,
            details, address, earlier);
}

} // namespace cuvet::runtime::clone
