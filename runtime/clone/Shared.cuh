// The checks of shared memory, in the clone that looks for races.
#pragma once

#include "runtime/clone/Accesses.cuh"

extern "C" {
/// Starts where the kernel's own dynamic shared memory does.
extern __shared__ __align__(16) unsigned char cuvetDynamic[]; // NOLINT(modernize-avoid-c-arrays)
}

namespace cuvet::runtime::clone {

__device__ __forceinline__ unsigned dynamicStart() {
  return static_cast<unsigned>(__cvta_generic_to_shared(cuvetDynamic));
}

/// Null if this block has none.
__device__ __forceinline__ Cell *sharedCellsOf(const Plan &plan) {
  if (plan.shared.cellsOffset)
    return reinterpret_cast<Cell *>(cuvetDynamic +
                                    std::size_t{plan.shared.cellsOffset} * offsetBytes);
  return blockInGrid() < plan.sharedBlocks
             ? plan.sharedCells + blockInGrid() * plan.shared.words * 3
             : nullptr;
}

__device__ __forceinline__ bool fits(unsigned address, unsigned start, unsigned size,
                                     unsigned details) {
  return (address - start <
          static_cast<unsigned>(max(static_cast<int>(size - sizeOf(details) + 1), 0))) &
         !(address & (sizeOf(details) - 1));
}

/// The array starts at `start` and has `size` bytes.
template <bool IsWrite>
__device__ __forceinline__ void watchShared(Plan &plan, unsigned address, unsigned start,
                                            unsigned size, unsigned details, unsigned digest,
                                            unsigned clock, unsigned partners) {
  if (!fits(address, start, size, details))
    return cuvetSend(&plan, OutsideArray, details, static_cast<int>(address - start), 0);
  Cell *first = sharedCellsOf(plan);
  const unsigned words = plan.shared.words;
  const unsigned window = dynamicStart() - plan.shared.staticBytes;
  if (words == 0)
    return;
  if (!first || start < window)
    return raise(plan, LacksCells);
  if (IsWrite)
    enrol(plan, details, digest);
  const unsigned word = (address - window) / wordBytes;
  Cell *writes = first + (2 * words + word);
  const Cells<true> cells(plan, first + std::size_t{2} * word, writes, bytesAt(address, details),
                          details, hashOf<IsWrite>(digest), {threadInBlock(), clock, partners});
  if (!touchCells<IsWrite>(cells, details, address - start) &&
      !device::alternates(word, words - 1 - word,
                          [&](int step) { return fresh(writes[step]) != 0; }))
    cuvetSend(&plan, +Unwritten | InShared, details, address - start, 0);
}

extern "C" __device__ __noinline__ void cuvetReadShared(Plan *plan, unsigned address,
                                                        unsigned start, unsigned size,
                                                        unsigned details, unsigned run,
                                                        unsigned clock, unsigned partners) {
#pragma unroll 1
  for (; countOf<false>(run) > 0; --run, address += run >> strideShift)
    watchShared<false>(*onGpu(plan), address, start, size, details, 0, clock, partners);
}

extern "C" __device__ __noinline__ void cuvetWriteShared(Plan *plan, unsigned address,
                                                         unsigned start, unsigned size,
                                                         unsigned details, unsigned digest,
                                                         unsigned clock, unsigned partners) {
  watchShared<true>(*onGpu(plan), address, start, size, details, digest, clock, partners);
}

/// For an access that is inside an array whose cells are in shared memory. `reads` and `writes` are
/// the addresses that those would have of the word at address 0.
template <bool IsWrite, unsigned Words>
__device__ __forceinline__ bool tryShared(Plan &plan, unsigned address, unsigned details,
                                          unsigned digest, Thread thread, unsigned reads,
                                          unsigned writes) {
  const auto cellAt = [&](unsigned base, unsigned cells) {
    auto *cell = static_cast<Cell *>(
        __cvta_shared_to_generic(base + address / wordBytes * cells * unsigned{sizeof(Cell)}));
    __builtin_assume(__isShared(cell));
    return cell;
  };
  const bool isKnown = !IsWrite || isEnrolled(plan, details, digest);
  const Cells<true> cells(plan, cellAt(reads, 2), cellAt(writes, 1), bytesAt(address, details),
                          details, hashOf<IsWrite>(digest), thread);
  return tryCells<IsWrite, Words>(cells, details) & isKnown;
}

} // namespace cuvet::runtime::clone
