// Numbers in the bfloat16 format.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#define CUVET_ONE __nv_bfloat16
#define CUVET_TWO __nv_bfloat162
#define CUVET_RAW __nv_bfloat16_raw
#define CUVET_RAW2 __nv_bfloat162_raw
#define CUVET_NAME(before, after) before##bfloat16##after
#include "cuvet/float16.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__host__ __device__ __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16);

#endif
