// Half-precision numbers.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "cuda_runtime.h"

#define CUVET_ONE __half
#define CUVET_TWO __half2
#define CUVET_RAW __half_raw
#define CUVET_RAW2 __half2_raw
#define CUVET_NAME(before, after) before##half##after
#include "cuvet/float16.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

__host__ __device__ __half2 __half2half2(__half);

#endif
