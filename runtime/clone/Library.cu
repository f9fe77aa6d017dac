// The functions that clones call. `cuvet nvcc` copies this file's PTX into the program's, so the
// user's own toolkit compiles it. They only watch: each access then happens as it would have.
#include "runtime/clone/Global.cuh"

namespace cuvet::runtime::clone {

// A clone takes in the bodies of these, unless it has very many accesses. They settle the common
// cases, and call nothing. The number is that of the access's words.
#define TRY(space, access, words, Address)                                                         \
  extern "C" __device__ unsigned cuvetTry##access##space##words(                                   \
      Plan *plan, Address address, unsigned details, unsigned digest, unsigned number,             \
      unsigned clock, Address reads, Address writes) {                                             \
    return try##space<is##access, words>(*onGpu(plan), address, details, digest,                   \
                                         {number, clock, 0}, reads, writes);                       \
  }
#define TRY_ALL(space, access, Address)                                                            \
  TRY(space, access, 1, Address) TRY(space, access, 2, Address) TRY(space, access, 4, Address)
constexpr bool isRead = false;
constexpr bool isWrite = true;
TRY_ALL(Shared, Read, unsigned)
TRY_ALL(Shared, Write, unsigned)
TRY_ALL(Global, Read, std::uint64_t)
TRY_ALL(Global, Write, std::uint64_t)

extern "C" __device__ void cuvetReadBounds(Plan *plan, const Bounds *buffer, std::uint64_t address,
                                           unsigned details, unsigned run) {
  watchGlobal<false, false>(*onGpu(plan), buffer, address, details, run, 0, 0);
}

extern "C" __device__ void cuvetWriteBounds(Plan *plan, const Bounds *buffer, std::uint64_t address,
                                            unsigned details, unsigned run) {
  watchGlobal<true, false>(*onGpu(plan), buffer, address, details, run, 0, 0);
}

extern "C" __device__ void cuvetReadGlobal(Plan *plan, const Bounds *buffer, std::uint64_t address,
                                           unsigned details, unsigned run, unsigned clock,
                                           unsigned partners) {
  watchGlobal<false, true>(*onGpu(plan), buffer, address, details, run, clock, partners);
}

extern "C" __device__ void cuvetWriteGlobal(Plan *plan, const Bounds *buffer, std::uint64_t address,
                                            unsigned details, unsigned digest, unsigned clock,
                                            unsigned partners) {
  watchGlobal<true, true>(*onGpu(plan), buffer, address, details, digest, clock, partners);
}

/// All threads of a block call this first, and then meet at a barrier. `cellsAt` is 0 unless the
/// cells are in shared memory. Their number is even.
extern "C" __device__ void cuvetClearShared(Plan *plan, unsigned cellsAt, unsigned words,
                                            unsigned thread) {
  auto *pairs = static_cast<uint4 *>(cellsAt ? __cvta_shared_to_generic(cellsAt)
                                             : sharedCellsOf(*onGpu(plan)));
  const unsigned count = pairs ? words / 2 * 3 : 0;
#pragma unroll 1
  for (unsigned pair = thread; pair < count; pair += blockDim.x * blockDim.y * blockDim.z)
    pairs[pair] = {};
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

} // namespace cuvet::runtime::clone
