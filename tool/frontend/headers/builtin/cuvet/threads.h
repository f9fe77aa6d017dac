// A thread's position, and the barriers, fences and warp functions that join it to others.
#ifndef CUVET_THREADS_H
#define CUVET_THREADS_H

#include "vectors.h"

extern const __device__ uint3 threadIdx;
extern const __device__ uint3 blockIdx;
extern const __device__ dim3 blockDim;
extern const __device__ dim3 gridDim;
const __device__ int warpSize = 32;

// __syncthreads() itself is built into Clang.
__device__ int __syncthreads_and(int predicate);
__device__ int __syncthreads_count(int predicate);
__device__ int __syncthreads_or(int predicate);
__device__ void __syncwarp(unsigned mask = 0xffffffff);
__device__ void __barrier_sync(unsigned barrier);
__device__ void __barrier_sync_count(unsigned barrier, unsigned threads);
__device__ void __threadfence();
__device__ void __threadfence_block();
__device__ void __threadfence_system();

__device__ unsigned __activemask();
__device__ int __all_sync(unsigned mask, int predicate);
__device__ int __any_sync(unsigned mask, int predicate);
__device__ int __uni_sync(unsigned mask, int predicate);
__device__ unsigned __ballot_sync(unsigned mask, int predicate);

#define CUVET_EXCHANGES(T)                                                                         \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32);                      \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32);          \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32);        \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int laneBits, int width = 32);              \
  __device__ unsigned __match_any_sync(unsigned mask, T value);                                    \
  __device__ unsigned __match_all_sync(unsigned mask, T value, int *allEqual);
CUVET_EXCHANGES(int)
CUVET_EXCHANGES(unsigned)
CUVET_EXCHANGES(long)
CUVET_EXCHANGES(unsigned long)
CUVET_EXCHANGES(long long)
CUVET_EXCHANGES(unsigned long long)
CUVET_EXCHANGES(float)
CUVET_EXCHANGES(double)
#undef CUVET_EXCHANGES

__device__ int __reduce_min_sync(unsigned mask, int value);
__device__ int __reduce_max_sync(unsigned mask, int value);
__device__ unsigned __reduce_add_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_min_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_max_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_and_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_or_sync(unsigned mask, unsigned value);
__device__ unsigned __reduce_xor_sync(unsigned mask, unsigned value);

#endif
