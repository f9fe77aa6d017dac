// CUB's constants, small types and function objects.
#ifndef CUVET_CUB_BASICS_H
#define CUVET_CUB_BASICS_H

#include "../cuda_bf16.h"
#include "algorithm_launch.h"
#include "algorithm_steps.h"
#include "cuda_std.h"

#define CubDebug(status) ((cudaError_t)(status))
#define CubDebugExit(status)                                                                       \
  if (CubDebug(status)) {                                                                          \
    exit(1);                                                                                       \
  }

// A member function that takes anything, and names itself as lacking.
#define CUVET_CUB_LACKS(Result, owner, name)                                                       \
  template <int..., class... A> CUVET_INLINE static Result name(A &&...) {                         \
    __cuvet::lacks("cub::" #owner "::" #name);                                                     \
  }

namespace cub {
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };
enum CacheLoadModifier {
  LOAD_DEFAULT,
  LOAD_CA,
  LOAD_CG,
  LOAD_CS,
  LOAD_CV,
  LOAD_LDG,
  LOAD_VOLATILE
};
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

#define CUVET_LAYOUTS(Name, NAME)                                                                  \
  enum Block##Name##Algorithm{                                                                     \
      BLOCK_##NAME##_DIRECT,         BLOCK_##NAME##_STRIPED,                                       \
      BLOCK_##NAME##_VECTORIZE,      BLOCK_##NAME##_TRANSPOSE,                                     \
      BLOCK_##NAME##_WARP_TRANSPOSE, BLOCK_##NAME##_WARP_TRANSPOSE_TIMESLICED};                    \
  enum Warp##Name##Algorithm{WARP_##NAME##_DIRECT, WARP_##NAME##_STRIPED, WARP_##NAME##_VECTORIZE, \
                             WARP_##NAME##_TRANSPOSE};
CUVET_LAYOUTS(Load, LOAD)
CUVET_LAYOUTS(Store, STORE)
#undef CUVET_LAYOUTS

struct NullType {};

template <class K, class V> struct KeyValuePair {
  typedef K Key;
  typedef V Value;
  K key;
  V value;

  KeyValuePair() = default;
  KeyValuePair(const K &key, const V &value) : key(key), value(value) {}
};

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
