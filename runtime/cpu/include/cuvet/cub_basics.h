// CUB's buffers and function objects.
#ifndef CUVET_CUB_BASICS_H
#define CUVET_CUB_BASICS_H

#include "../cuda_bf16.h"
#include "algorithm_launch.h"
#include "algorithm_steps.h"
#include "cub_types.h"
#include "cuda_std.h"

// A member function that takes anything, and names itself as lacking.
#define CUVET_CUB_LACKS(Result, owner, name)                                                       \
  template <int..., class... A> CUVET_INLINE static Result name(A &&...) {                         \
    __cuvet::lacks("cub::" #owner "::" #name);                                                     \
  }

namespace cub {
template <class T> struct DoubleBuffer {
  T *d_buffers[2];
  int selector = 0;

  DoubleBuffer(T *current = nullptr, T *alternate = nullptr) : d_buffers{current, alternate} {}
  T *Current() { return d_buffers[selector]; }
  T *Alternate() { return d_buffers[selector ^ 1]; }
};

// CUDA 13 removed all but the last two.
#define CUVET_FUNCTOR(name, result)                                                                \
  struct name {                                                                                    \
    template <class T, class U> auto operator()(const T &a, const U &b) const { return result; }   \
  };
CUVET_FUNCTOR(Sum, a + b)
CUVET_FUNCTOR(Min, b < a ? b : a)
CUVET_FUNCTOR(Max, a < b ? b : a)
CUVET_FUNCTOR(Difference, a - b)
CUVET_FUNCTOR(Equality, a == b)
CUVET_FUNCTOR(Inequality, a != b)
CUVET_FUNCTOR(ArgMin, b.value < a.value || (a.value == b.value && b.key < a.key) ? b : a)
CUVET_FUNCTOR(ArgMax, a.value < b.value || (a.value == b.value && b.key < a.key) ? b : a)
#undef CUVET_FUNCTOR

// It keeps nothing, so that a late use of a buffer is found.
struct CachingDeviceAllocator {
  template <class... A> CachingDeviceAllocator(A...) {}
  cudaError_t DeviceAllocate(void **pointer, size_t bytes, cudaStream_t = 0) {
    return cudaMalloc(pointer, bytes);
  }
  cudaError_t DeviceFree(void *pointer) { return cudaFree(pointer); }
  cudaError_t FreeAllCached() { return cudaSuccess; }
};
} // namespace cub

#endif
