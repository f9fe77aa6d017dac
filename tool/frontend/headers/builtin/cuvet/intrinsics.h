// Device intrinsics: fast and rounded arithmetic, conversions, bits and address spaces.
#ifndef CUVET_INTRINSICS_H
#define CUVET_INTRINSICS_H

#include "vectors.h"

#include <stddef.h>

__device__ float __cosf(float);
__device__ float __exp10f(float);
__device__ float __expf(float);
__device__ float __fdividef(float, float);
__device__ float __frsqrt_rn(float);
__device__ float __log10f(float);
__device__ float __log2f(float);
__device__ float __logf(float);
__device__ float __powf(float, float);
__device__ float __saturatef(float);
__device__ void __sincosf(float, float *sine, float *cosine);
__device__ float __sinf(float);
__device__ float __tanf(float);

#define CUVET_ROUNDINGS(Result, name, ...)                                                         \
  __device__ Result name##_rd(__VA_ARGS__);                                                        \
  __device__ Result name##_rn(__VA_ARGS__);                                                        \
  __device__ Result name##_ru(__VA_ARGS__);                                                        \
  __device__ Result name##_rz(__VA_ARGS__);
#define CUVET_ARITHMETIC(T, prefix)                                                                \
  CUVET_ROUNDINGS(T, prefix##add, T, T)                                                            \
  CUVET_ROUNDINGS(T, prefix##sub, T, T)                                                            \
  CUVET_ROUNDINGS(T, prefix##mul, T, T)                                                            \
  CUVET_ROUNDINGS(T, prefix##div, T, T)                                                            \
  CUVET_ROUNDINGS(T, prefix##rcp, T) CUVET_ROUNDINGS(T, prefix##sqrt, T)
#define CUVET_CONVERSIONS(T, name)                                                                 \
  CUVET_ROUNDINGS(T, __float2##name, float)                                                        \
  CUVET_ROUNDINGS(T, __double2##name, double) CUVET_ROUNDINGS(float, __##name##2float, T)
CUVET_ARITHMETIC(float, __f)
CUVET_ARITHMETIC(double, __d)
CUVET_CONVERSIONS(int, int)
CUVET_CONVERSIONS(unsigned, uint)
CUVET_CONVERSIONS(long long, ll)
CUVET_CONVERSIONS(unsigned long long, ull)
CUVET_ROUNDINGS(float, __fmaf, float, float, float)
CUVET_ROUNDINGS(float, __fmaf_ieee, float, float, float)
CUVET_ROUNDINGS(double, __fma, double, double, double)
CUVET_ROUNDINGS(float, __double2float, double)
CUVET_ROUNDINGS(double, __ll2double, long long)
CUVET_ROUNDINGS(double, __ull2double, unsigned long long)
#undef CUVET_ROUNDINGS
#undef CUVET_ARITHMETIC
#undef CUVET_CONVERSIONS

__device__ double __int2double_rn(int);
__device__ double __uint2double_rn(unsigned);
__device__ int __float_as_int(float);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int);
__device__ float __uint_as_float(unsigned);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long);
__device__ int __double2hiint(double);
__device__ int __double2loint(double);
__device__ double __hiloint2double(int high, int low);

__device__ unsigned __brev(unsigned);
__device__ unsigned long long __brevll(unsigned long long);
__device__ unsigned __byte_perm(unsigned low, unsigned high, unsigned selector);
__device__ unsigned short __nv_bswap16(unsigned short);
__device__ unsigned __nv_bswap32(unsigned);
__device__ unsigned long long __nv_bswap64(unsigned long long);
__device__ int __clz(int);
__device__ int __clzll(long long);
__device__ int __ffs(int);
__device__ int __ffsll(long long);
__device__ unsigned __fns(unsigned mask, unsigned base, int offset);
__device__ int __popc(unsigned);
__device__ int __popcll(unsigned long long);
__device__ unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift);
__device__ unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift);

__device__ int __hadd(int, int);
__device__ int __rhadd(int, int);
__device__ unsigned __uhadd(unsigned, unsigned);
__device__ unsigned __urhadd(unsigned, unsigned);
__device__ int __mul24(int, int);
__device__ int __mulhi(int, int);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned __umul24(unsigned, unsigned);
__device__ unsigned __umulhi(unsigned, unsigned);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long);
__device__ unsigned __sad(int, int, unsigned sum);
__device__ unsigned __usad(unsigned, unsigned, unsigned sum);

#define CUVET_DOT_PRODUCT(name, Left, UnsignedLeft)                                                \
  __device__ int name(int, int, int sum);                                                          \
  __device__ int name(Left, char4, int sum);                                                       \
  __device__ unsigned name(unsigned, unsigned, unsigned sum);                                      \
  __device__ unsigned name(UnsignedLeft, uchar4, unsigned sum);
CUVET_DOT_PRODUCT(__dp2a_hi, short2, ushort2)
CUVET_DOT_PRODUCT(__dp2a_lo, short2, ushort2)
CUVET_DOT_PRODUCT(__dp4a, char4, uchar4)
#undef CUVET_DOT_PRODUCT

// Arithmetic on two half-words or four bytes packed in a word.
#define CUVET_PACKED(name, ...)                                                                    \
  __device__ unsigned name##2(__VA_ARGS__);                                                        \
  __device__ unsigned name##4(__VA_ARGS__);
#define CUVET_BINARY(name) CUVET_PACKED(name, unsigned, unsigned)
#define CUVET_COMPARISON(name) CUVET_BINARY(__vcmp##name) CUVET_BINARY(__vset##name)
CUVET_PACKED(__vabs, unsigned)
CUVET_PACKED(__vabsss, unsigned)
CUVET_PACKED(__vneg, unsigned)
CUVET_PACKED(__vnegss, unsigned)
CUVET_BINARY(__vabsdiffs)
CUVET_BINARY(__vabsdiffu)
CUVET_BINARY(__vadd)
CUVET_BINARY(__vaddss)
CUVET_BINARY(__vaddus)
CUVET_BINARY(__vavgs)
CUVET_BINARY(__vavgu)
CUVET_BINARY(__vhaddu)
CUVET_BINARY(__vmaxs)
CUVET_BINARY(__vmaxu)
CUVET_BINARY(__vmins)
CUVET_BINARY(__vminu)
CUVET_BINARY(__vsads)
CUVET_BINARY(__vsadu)
CUVET_BINARY(__vsub)
CUVET_BINARY(__vsubss)
CUVET_BINARY(__vsubus)
CUVET_COMPARISON(eq)
CUVET_COMPARISON(ne)
CUVET_COMPARISON(ges)
CUVET_COMPARISON(geu)
CUVET_COMPARISON(gts)
CUVET_COMPARISON(gtu)
CUVET_COMPARISON(les)
CUVET_COMPARISON(leu)
CUVET_COMPARISON(lts)
CUVET_COMPARISON(ltu)
#undef CUVET_PACKED
#undef CUVET_BINARY
#undef CUVET_COMPARISON

// The fused minima and maxima of dynamic programming.
#define CUVET_FUSED(T, name, type)                                                                 \
  __host__ __device__ T __vi##name##3_##type(T, T, T);                                             \
  __host__ __device__ T __viadd##name##_##type(T, T, T);
#define CUVET_CLAMPED(T, name, type)                                                               \
  CUVET_FUSED(T, name, type##_relu) __host__ __device__ T __vi##name##_##type##_relu(T, T);
#define CUVET_FLAGGED(T, name, type, ...)                                                          \
  CUVET_FUSED(T, name, type) __host__ __device__ T __vib##name##_##type(T, T, __VA_ARGS__);
CUVET_CLAMPED(int, min, s32)
CUVET_CLAMPED(unsigned, min, s16x2)
CUVET_FLAGGED(int, min, s32, bool *)
CUVET_FLAGGED(unsigned, min, u32, bool *)
CUVET_FLAGGED(unsigned, min, s16x2, bool *, bool *)
CUVET_FLAGGED(unsigned, min, u16x2, bool *, bool *)
CUVET_CLAMPED(int, max, s32)
CUVET_CLAMPED(unsigned, max, s16x2)
CUVET_FLAGGED(int, max, s32, bool *)
CUVET_FLAGGED(unsigned, max, u32, bool *)
CUVET_FLAGGED(unsigned, max, s16x2, bool *, bool *)
CUVET_FLAGGED(unsigned, max, u16x2, bool *, bool *)
#undef CUVET_FUSED
#undef CUVET_CLAMPED
#undef CUVET_FLAGGED

#define CUVET_SPACE(Name, name)                                                                    \
  __device__ unsigned __is##Name(const void *);                                                    \
  __device__ size_t __cvta_generic_to_##name(const void *);                                        \
  __device__ void *__cvta_##name##_to_generic(size_t);
CUVET_SPACE(Constant, constant)
CUVET_SPACE(Global, global)
CUVET_SPACE(GridConstant, grid_constant)
CUVET_SPACE(Local, local)
CUVET_SPACE(Shared, shared)
#undef CUVET_SPACE

__device__ long long clock64();
__device__ void __brkpt();
__device__ void __prof_trigger(int counter);
__device__ void __trap();

#endif
