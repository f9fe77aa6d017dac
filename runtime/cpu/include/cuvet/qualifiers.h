// CUDA's qualifiers. Those that mean something pass the preprocessor, for cuvet's translation to
// find.
#ifndef CUVET_QUALIFIERS_H
#define CUVET_QUALIFIERS_H

#ifdef __CUDACC__
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __forceinline__ inline
#define __cluster_dims__(...) __attribute__((error("the CPU device lacks clusters")))
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(count)
#define __device_builtin__
#define __builtin_assume(condition) ((void)0)
#define CUDARTAPI
#define CUDART_CB

// For what touches the program's memory or waits: a finding then stands at the line of its call.
#define CUVET_INLINE inline __attribute__((always_inline))
// For the functions of the headers that are shared with the checker.
#define CUVET_BODY(...) {__VA_ARGS__}

#endif
