// Half-precision numbers.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "cuda_runtime.h"

#ifdef __CUDA_NO_HALF_CONVERSIONS__
#define CUVET_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_HALF_OPERATORS__
#define CUVET_NO_OPERATORS
#endif
#ifdef __CUDA_NO_HALF2_OPERATORS__
#define CUVET_NO_OPERATORS2
#endif
#define CUVET_ONE __half
#define CUVET_TWO __half2
#define CUVET_RAW __half_raw
#define CUVET_RAW2 __half2_raw
#define CUVET_FRACTION 10
#define CUVET_NAME(before, after) before##half##after
#include "cuvet/float16_format.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

CUVET_INLINE __half2 __half2half2(__half x) CUVET_BODY(return {x, x};)

#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)

#endif
