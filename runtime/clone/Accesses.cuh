// What the checks of all kinds of memory share. `run` is a count and a stride, as in Layout.h, or
// for a store the value's digest.
#pragma once

#include "runtime/clone/Cells.cuh"

namespace cuvet::runtime::clone {

constexpr unsigned variedValue = 2;

__device__ __forceinline__ unsigned sizeOf(unsigned details) {
  return 1U << detailsOf(details).sizeLog2;
}

__device__ __forceinline__ unsigned wordsOf(unsigned details) {
  return (sizeOf(details) + wordBytes - 1) / wordBytes;
}

__device__ __forceinline__ unsigned bytesAt(unsigned address, unsigned details) {
  return sizeOf(details) >= wordBytes ? 15 : ((1U << sizeOf(details)) - 1) << address % wordBytes;
}

__device__ __forceinline__ unsigned mixed(unsigned digest) {
  return (digest ^ digest >> 15) * 0x9E3779B1U;
}

template <bool IsWrite> __device__ __forceinline__ unsigned hashOf(unsigned digest) {
  return IsWrite ? mixed(digest) >> (32 - siteShift) : 0;
}

__device__ __forceinline__ unsigned valueOf(unsigned digest) { return mixed(digest) | 1; }

/// Whether the launch knows already that this store runs, and has this value or several.
__device__ __forceinline__ bool isEnrolled(const Plan &plan, unsigned details, unsigned digest) {
  const unsigned first = plan.stored[detailsOf(details).site % siteCount];
  return (first == valueOf(digest)) | (first == variedValue);
}

__device__ __forceinline__ void enrol(Plan &plan, unsigned details, unsigned digest) {
  if (isEnrolled(plan, details, digest))
    return;
  const unsigned site = detailsOf(details).site % siteCount;
  const unsigned first = atomicCAS(&plan.stored[site], 0, valueOf(digest));
  if (first == 0)
    plan.results->ran[site] = 1;
  else if (first != valueOf(digest) && atomicExch(&plan.stored[site], variedValue) != variedValue)
    plan.results->isVaried[site] = 1;
}

template <bool IsWrite> __device__ __forceinline__ unsigned countOf(unsigned run) {
  return IsWrite ? 1 : run % (1U << strideShift);
}

/// False if the access needs a closer look.
template <bool IsWrite, unsigned Words, bool IsShared>
__device__ __forceinline__ bool tryCells(const Cells<IsShared> &cells, unsigned details) {
  bool isQuiet = true;
#pragma unroll
  for (unsigned word = 0; word < Words; ++word)
    isQuiet &= IsWrite ? cells.tryWrite(word, IsShared && detailsOf(details).isUpdate)
                       : cells.tryRead(word, IsShared);
  return isQuiet;
}

/// Returns whether the value that it uses, if any, had been written. A wide read may take padding
/// along, so it is unwritten only if all of its words are.
template <bool IsWrite, bool IsShared>
__device__ __forceinline__ bool touchCells(const Cells<IsShared> &cells, unsigned details,
                                           std::uint64_t address) {
  bool isWritten = IsWrite && !detailsOf(details).isUpdate;
#pragma unroll 1
  for (unsigned word = 0; word < wordsOf(details); ++word)
    isWritten |= IsWrite ? cells.write(word, address) : cells.read(word, address);
  return isWritten;
}

/// For an access that may be misaligned, or outside its array.
extern "C" __device__ __noinline__ void cuvetOutside(Plan *plan, int offset, unsigned size,
                                                     unsigned details, unsigned run) {
#pragma unroll 1
  for (unsigned count = run % (1U << strideShift); count > 0;
       --count, offset += static_cast<int>(run >> strideShift))
    if (offset < 0 || offset + sizeOf(details) > size || offset & (sizeOf(details) - 1))
      return cuvetSend(plan, OutsideArray, details, offset, 0);
}

} // namespace cuvet::runtime::clone
