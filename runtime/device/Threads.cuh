// What the patches and the clones both need.
#pragma once

#include "runtime/device/Layout.h"

namespace cuvet::runtime::device {

template <typename T> __device__ __forceinline__ T *onGpu(T *pointer) {
  __builtin_assume(__isGlobal(pointer));
  return pointer;
}

template <typename T> __device__ __forceinline__ T fresh(const T &place) {
  return *static_cast<const volatile T *>(&place);
}

__device__ __forceinline__ unsigned threadInBlock() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ std::uint64_t blockInGrid() {
  return std::uint64_t{blockIdx.z * gridDim.y + blockIdx.y} * gridDim.x + blockIdx.x;
}

/// Whether written and unwritten words alternate round one. Then it is padding or an unused member
/// in an array of structs, which is read whenever a struct is copied. So many words `before` and
/// `after` it exist, and `isWritten` takes their distance.
template <typename Test>
__device__ __forceinline__ bool alternates(unsigned before, unsigned after, Test isWritten) {
  unsigned holes = 0;
  bool wasWritten = false;
#pragma unroll 1
  for (int step = -static_cast<int>(min(before, mapMargin));
       step <= static_cast<int>(min(after, mapMargin)); ++step) {
    const bool isThere = isWritten(step);
    holes += wasWritten && !isThere;
    wasWritten = isThere;
  }
  return holes >= 3;
}

/// Marks the bytes that an access uses in its buffer's footprint.
__device__ __forceinline__ void leaveFootprint(std::uint8_t *word, unsigned marks) {
  const auto address = reinterpret_cast<std::uint64_t>(word);
  asm volatile("red.relaxed.gpu.global.or.b32 [%0], %1;"
               :
               : "l"(address & ~std::uint64_t{3}), "r"(marks << address % 4 * 8)
               : "memory");
}

} // namespace cuvet::runtime::device
