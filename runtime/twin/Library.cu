// The functions that twins call. `cuvet nvcc` copies this file's PTX into the program's, so the
// user's own toolkit compiles it. They only watch: each access then happens as it would have.
#include "runtime/twin/Accesses.cuh"

namespace cuvet::runtime::twin {

/// All threads of a block call this first, and then meet at a barrier.
extern "C" __device__ __noinline__ void cuvetClearShared(Plan *plan) {
  Cell *cells = sharedCellsOf(*onGpu(plan));
  const unsigned count = cells ? onGpu(plan)->sharedWords * 3 : 0;
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
#pragma unroll 1
  for (unsigned cell = threadInBlock(); cell < count; cell += threads)
    cells[cell] = 0;
}

/// Returns the thread's clock after the fence.
extern "C" __device__ __noinline__ unsigned cuvetFence(Plan *plan, unsigned scope, unsigned clock,
                                                       unsigned partners) {
  clock += (clock & lastTick) != lastTick;
  if (!onGpu(plan)->signals)
    return clock;
  Signals &warp = *signalsOfWarp(*plan, threadInGrid(*plan));
  Signals &block = *signalsOfBlock(*plan, threadInGrid(*plan));
  const bool hasSeen = hasDone(fresh(warp.seen), fresh(block.seen), clock, partners);
#pragma unroll 1
  for (unsigned reach = Block; reach <= scope; ++reach) {
    raiseTo(warp.fenced[reach], clock);
    raiseTo(block.fenced[reach], clock);
    if (hasSeen) {
      addLane(warp.acquired[reach]);
      raiseTo(block.acquired[reach], ~clock);
    }
  }
  __threadfence();
  return clock;
}

/// Comes before an atomic or a strong access, in a kernel that has fences.
extern "C" __device__ __noinline__ void cuvetSignal(Plan *plan, unsigned reads, unsigned writes,
                                                    unsigned clock) {
  if (!onGpu(plan)->signals)
    return;
  Signals &warp = *signalsOfWarp(*plan, threadInGrid(*plan));
  Signals &block = *signalsOfBlock(*plan, threadInGrid(*plan));
  if (reads) {
    addLane(warp.seen);
    raiseTo(block.seen, ~clock);
  }
  if (writes) {
    raiseTo(warp.signalled, clock);
    raiseTo(block.signalled, clock);
    __threadfence();
  }
}

/// For lanes that come to a warp sync with different clocks. Returns the latest of them.
extern "C" __device__ __noinline__ unsigned cuvetLatest(unsigned mask, unsigned clock) {
  unsigned latest = clock & ~lastTick;
#pragma unroll 1
  for (unsigned bit = 1U << (tickBits - 1); bit != 0; bit >>= 1)
    if (__any_sync(mask, (clock & lastTick) >= ((latest & lastTick) | bit)))
      latest |= bit;
  return latest;
}

} // namespace cuvet::runtime::twin
