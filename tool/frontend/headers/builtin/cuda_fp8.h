// Eight-bit floating-point numbers.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

#define CUVET_NARROWS(name, One, Two)                                                              \
  __host__ __device__ __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(One, __nv_saturation_t,          \
                                                                  __nv_fp8_interpretation_t);      \
  __host__ __device__ __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(Two, __nv_saturation_t,     \
                                                                       __nv_fp8_interpretation_t);
CUVET_NARROWS(float, float, float2)
CUVET_NARROWS(double, double, double2)
CUVET_NARROWS(halfraw, __half_raw, __half2_raw)
CUVET_NARROWS(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat162_raw)
__host__ __device__ __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t,
                                                       __nv_fp8_interpretation_t);
__host__ __device__ __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t,
                                                           __nv_fp8_interpretation_t);

#define CUVET_CONVERTS(Self, T)                                                                    \
  __host__ __device__ explicit Self(T);                                                            \
  __host__ __device__ explicit operator T() const;
#define CUVET_FORMAT(One, Two, Four)                                                               \
  struct One {                                                                                     \
    __nv_fp8_storage_t __x;                                                                        \
    One() = default;                                                                               \
    CUVET_CONVERTS(One, __half)                                                                    \
    CUVET_CONVERTS(One, __nv_bfloat16)                                                             \
    CUVET_CONVERTS(One, float)                                                                     \
    CUVET_CONVERTS(One, double)                                                                    \
    CUVET_CONVERTS(One, short)                                                                     \
    CUVET_CONVERTS(One, unsigned short)                                                            \
    CUVET_CONVERTS(One, int)                                                                       \
    CUVET_CONVERTS(One, unsigned)                                                                  \
    CUVET_CONVERTS(One, long)                                                                      \
    CUVET_CONVERTS(One, unsigned long)                                                             \
    CUVET_CONVERTS(One, long long)                                                                 \
    CUVET_CONVERTS(One, unsigned long long)                                                        \
    __host__ __device__ explicit operator bool() const;                                            \
  };                                                                                               \
  struct Two {                                                                                     \
    __nv_fp8x2_storage_t __x;                                                                      \
    Two() = default;                                                                               \
    CUVET_CONVERTS(Two, __half2)                                                                   \
    CUVET_CONVERTS(Two, float2)                                                                    \
    __host__ __device__ explicit Two(__nv_bfloat162);                                              \
    __host__ __device__ explicit Two(double2);                                                     \
  };                                                                                               \
  struct Four {                                                                                    \
    __nv_fp8x4_storage_t __x;                                                                      \
    Four() = default;                                                                              \
    CUVET_CONVERTS(Four, float4)                                                                   \
    __host__ __device__ explicit Four(__half2 low, __half2 high);                                  \
    __host__ __device__ explicit Four(__nv_bfloat162 low, __nv_bfloat162 high);                    \
    __host__ __device__ explicit Four(double4);                                                    \
  };
CUVET_FORMAT(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3)
CUVET_FORMAT(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2)

#undef CUVET_NARROWS
#undef CUVET_CONVERTS
#undef CUVET_FORMAT

#endif
