// CUDA's qualifiers, as Clang attributes.
#ifndef CUVET_QUALIFIERS_H
#define CUVET_QUALIFIERS_H

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang ignores its `managed` attribute in CUDA mode.
#define __managed__ __attribute__((device, annotate("managed")))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __maxnreg__(count)
#define __device_builtin__
#define CUDARTAPI
#define CUDART_CB

// For the functions that the CPU device's headers share with these. Only the device needs a body.
#define CUVET_INLINE __host__ __device__
#define CUVET_BODY(...) ;

#endif
