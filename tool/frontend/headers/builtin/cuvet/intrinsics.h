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
__device__ int __dp4a(int, int, int sum);
__device__ int __dp4a(char4, char4, int sum);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned sum);
__device__ unsigned __dp4a(uchar4, uchar4, unsigned sum);

// Arithmetic on two half-words or four bytes packed in a word.
#define CUVET_PACKED(name)                                                                         \
  __device__ unsigned name##2(unsigned, unsigned);                                                 \
  __device__ unsigned name##4(unsigned, unsigned);
CUVET_PACKED(__vabsdiffs)
CUVET_PACKED(__vabsdiffu)
CUVET_PACKED(__vadd)
CUVET_PACKED(__vaddss)
CUVET_PACKED(__vaddus)
CUVET_PACKED(__vavgs)
CUVET_PACKED(__vavgu)
CUVET_PACKED(__vcmpeq)
CUVET_PACKED(__vcmpne)
CUVET_PACKED(__vmaxs)
CUVET_PACKED(__vmaxu)
CUVET_PACKED(__vmins)
CUVET_PACKED(__vminu)
CUVET_PACKED(__vsads)
CUVET_PACKED(__vsadu)
CUVET_PACKED(__vsub)
CUVET_PACKED(__vsubss)
CUVET_PACKED(__vsubus)
#undef CUVET_PACKED

__device__ unsigned __isConstant(const void *);
__device__ unsigned __isGlobal(const void *);
__device__ unsigned __isLocal(const void *);
__device__ unsigned __isShared(const void *);
__device__ size_t __cvta_generic_to_global(const void *);
__device__ size_t __cvta_generic_to_shared(const void *);
__device__ void *__cvta_global_to_generic(size_t);
__device__ void *__cvta_shared_to_generic(size_t);

__device__ long long clock64();
__device__ void __brkpt();
__device__ void __trap();

#endif
