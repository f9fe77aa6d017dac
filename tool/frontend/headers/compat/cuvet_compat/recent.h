// Recent device functions, which Clang lacks or declares only for sm_90 and later.
#ifndef CUVET_COMPAT_RECENT_H
#define CUVET_COMPAT_RECENT_H

#include "nvcc.h"

// Clang rejects its `cluster_dims` attribute below sm_90.
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("cluster", ##__VA_ARGS__)))
#undef __block_size__
#define __block_size__(...)

// Makes a toolkit's cooperative_groups.h declare clusters.
#define _CG_HAS_CLUSTER_GROUP

template <int = 0> __device__ float __tanhf(float);

#define CUVET_PAIRS(rounding)                                                                      \
  template <int = 0> __device__ float2 __fadd2_##rounding(float2, float2);                         \
  template <int = 0> __device__ float2 __fmul2_##rounding(float2, float2);                         \
  template <int = 0> __device__ float2 __ffma2_##rounding(float2, float2, float2);
CUVET_PAIRS(rn)
CUVET_PAIRS(rz)
CUVET_PAIRS(ru)
CUVET_PAIRS(rd)
#undef CUVET_PAIRS

template <int = 0> __device__ dim3 __clusterDim();
template <int = 0> __device__ dim3 __clusterGridDimInClusters();
template <int = 0> __device__ dim3 __clusterIdx();
template <int = 0> __device__ dim3 __clusterRelativeBlockIdx();
template <int = 0> __device__ unsigned __clusterDimIsSpecified();
template <int = 0> __device__ unsigned __clusterRelativeBlockRank();
template <int = 0> __device__ unsigned __clusterSizeInBlocks();
template <int = 0> __device__ unsigned __isClusterShared(const void *);
template <int = 0> __device__ unsigned __isCtaShared(const void *);
template <int = 0> __device__ unsigned __cluster_query_shared_rank(const void *);
template <int = 0> __device__ void *__cluster_map_shared_rank(const void *, unsigned rank);
template <int = 0> __device__ uint2 __cluster_map_shared_multicast(const void *, unsigned mask);
template <int = 0> __device__ void __cluster_barrier_arrive();
template <int = 0> __device__ void __cluster_barrier_arrive_relaxed();
template <int = 0> __device__ void __cluster_barrier_wait();
template <int = 0> __device__ void __threadfence_cluster();

namespace __cuvet {
template <class T> using Operand = typename Identity<T>::Type;

template <class T, bool = sizeof(T) == 16 && alignof(T) == 16> struct IfWide {};
template <class T> struct IfWide<T, true> : Identity<T> {};
} // namespace __cuvet

#define CUVET_WIDE_ATOMICS(scope)                                                                  \
  template <int = 0> __device__ float2 atomicAdd##scope(float2 *address, float2 value);            \
  template <int = 0> __device__ float4 atomicAdd##scope(float4 *address, float4 value);            \
  template <int = 0, class T, class Wide = typename __cuvet::IfWide<T>::Type>                      \
  __device__ Wide atomicExch##scope(T *address, __cuvet::Operand<T> value);                        \
  template <int = 0, class T, class Wide = typename __cuvet::IfWide<T>::Type>                      \
  __device__ Wide atomicCAS##scope(T *address, __cuvet::Operand<T> expected,                       \
                                   __cuvet::Operand<T> value);
CUVET_WIDE_ATOMICS()
CUVET_WIDE_ATOMICS(_block)
CUVET_WIDE_ATOMICS(_system)
#undef CUVET_WIDE_ATOMICS

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// The atomics that are built into nvcc.
#define CUVET_ATOMIC(Result, name, ...)                                                            \
  template <class T>                                                                               \
  __device__ Result __nv_atomic_##name(__VA_ARGS__, int order,                                     \
                                       int scope = __NV_THREAD_SCOPE_SYSTEM);
#define CUVET_UPDATE(name)                                                                         \
  CUVET_ATOMIC(T, fetch_##name, T *address, __cuvet::Operand<T> value)                             \
  CUVET_ATOMIC(void, name, T *address, __cuvet::Operand<T> value)
CUVET_UPDATE(add)
CUVET_UPDATE(sub)
CUVET_UPDATE(and)
CUVET_UPDATE(or)
CUVET_UPDATE(xor)
CUVET_UPDATE(min)
CUVET_UPDATE(max)
CUVET_ATOMIC(T, load_n, const T *address)
CUVET_ATOMIC(void, load, const T *address, T *result)
CUVET_ATOMIC(void, store_n, T *address, __cuvet::Operand<T> value)
CUVET_ATOMIC(void, store, T *address, const T *value)
CUVET_ATOMIC(T, exchange_n, T *address, __cuvet::Operand<T> value)
CUVET_ATOMIC(void, exchange, T *address, const T *value, T *result)
CUVET_ATOMIC(bool, compare_exchange_n, T *address, T *expected, __cuvet::Operand<T> value,
             bool isWeak, int orderOnSuccess)
CUVET_ATOMIC(bool, compare_exchange, T *address, T *expected, const T *value, bool isWeak,
             int orderOnSuccess)
#undef CUVET_ATOMIC
#undef CUVET_UPDATE

// It has no address, so it is analysed as a fence and not as an atomic.
#define __nv_atomic_thread_fence(...) __threadfence()

#endif
