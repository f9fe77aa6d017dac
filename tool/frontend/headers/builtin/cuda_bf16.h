// Numbers in the bfloat16 format.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUVET_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define CUVET_NO_OPERATORS
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define CUVET_NO_OPERATORS2
#endif
#define CUVET_ONE __nv_bfloat16
#define CUVET_TWO __nv_bfloat162
#define CUVET_RAW __nv_bfloat16_raw
#define CUVET_RAW2 __nv_bfloat162_raw
#define CUVET_FRACTION 7
#define CUVET_NAME(before, after) before##bfloat16##after
#include "cuvet/float16_format.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

CUVET_INLINE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) CUVET_BODY(return {x, x};)

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
