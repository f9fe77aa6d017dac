// Device maths. The float overloads in <cmath> are constexpr, so device code can already call them.
#ifndef CUVET_MATHS_H
#define CUVET_MATHS_H

#include "qualifiers.h"

// Each of these declares the double function and the float one, whose name ends in f.
#define CUVET_UNARY(name)                                                                          \
  __device__ double name(double);                                                                  \
  __device__ float name##f(float);
#define CUVET_BINARY(name)                                                                         \
  __device__ double name(double, double);                                                          \
  __device__ float name##f(float, float);
#define CUVET_TERNARY(name)                                                                        \
  __device__ double name(double, double, double);                                                  \
  __device__ float name##f(float, float, float);
#define CUVET_TO_INTEGER(Result, name)                                                             \
  __device__ Result name(double);                                                                  \
  __device__ Result name##f(float);
#define CUVET_WITH_LAST(name, Last)                                                                \
  __device__ double name(double, Last);                                                            \
  __device__ float name##f(float, Last);
#define CUVET_WITH_FIRST(name, First)                                                              \
  __device__ double name(First, double);                                                           \
  __device__ float name##f(First, float);

// CUDA adds these to the host's library as well. Newer versions of glibc have some of them.
#define CUVET_EXTENSION(name)                                                                      \
  extern "C" {                                                                                     \
  CUVET_UNARY(name) double name(double) noexcept;                                                  \
  float name##f(float) noexcept;                                                                   \
  }                                                                                                \
  __host__ __device__ float name(float);

extern "C" {
CUVET_UNARY(acos)
CUVET_UNARY(acosh)
CUVET_UNARY(asin)
CUVET_UNARY(asinh)
CUVET_UNARY(atan)
CUVET_UNARY(atanh)
CUVET_UNARY(cbrt)
CUVET_UNARY(ceil)
CUVET_UNARY(cos)
CUVET_UNARY(cosh)
CUVET_UNARY(cyl_bessel_i0)
CUVET_UNARY(cyl_bessel_i1)
CUVET_UNARY(erf)
CUVET_UNARY(erfc)
CUVET_UNARY(exp)
CUVET_UNARY(exp10)
CUVET_UNARY(exp2)
CUVET_UNARY(expm1)
CUVET_UNARY(fabs)
CUVET_UNARY(floor)
CUVET_UNARY(j0)
CUVET_UNARY(j1)
CUVET_UNARY(lgamma)
CUVET_UNARY(log)
CUVET_UNARY(log10)
CUVET_UNARY(log1p)
CUVET_UNARY(log2)
CUVET_UNARY(logb)
CUVET_UNARY(nearbyint)
CUVET_UNARY(rint)
CUVET_UNARY(round)
CUVET_UNARY(sin)
CUVET_UNARY(sinh)
CUVET_UNARY(sqrt)
CUVET_UNARY(tan)
CUVET_UNARY(tanh)
CUVET_UNARY(tgamma)
CUVET_UNARY(trunc)
CUVET_UNARY(y0)
CUVET_UNARY(y1)
CUVET_BINARY(atan2)
CUVET_BINARY(copysign)
CUVET_BINARY(fdim)
CUVET_BINARY(fmax)
CUVET_BINARY(fmin)
CUVET_BINARY(fmod)
CUVET_BINARY(hypot)
CUVET_BINARY(nextafter)
CUVET_BINARY(pow)
CUVET_BINARY(remainder)
CUVET_BINARY(rhypot)
CUVET_TERNARY(fma)
CUVET_TERNARY(norm3d)
CUVET_TERNARY(rnorm3d)
CUVET_TO_INTEGER(int, __finite)
CUVET_TO_INTEGER(int, __isinf)
CUVET_TO_INTEGER(int, __isnan)
CUVET_TO_INTEGER(int, ilogb)
CUVET_TO_INTEGER(long, lrint)
CUVET_TO_INTEGER(long, lround)
CUVET_TO_INTEGER(long long, llrint)
CUVET_TO_INTEGER(long long, llround)
CUVET_WITH_LAST(frexp, int *)
CUVET_WITH_LAST(ldexp, int)
CUVET_WITH_LAST(scalbln, long)
CUVET_WITH_LAST(scalbn, int)
CUVET_WITH_FIRST(jn, int)
CUVET_WITH_FIRST(yn, int)

__device__ int abs(int);
__device__ long labs(long);
__device__ long long llabs(long long);
__device__ float fdividef(float, float);
__device__ double modf(double, double *whole);
__device__ float modff(float, float *whole);
__device__ double nan(const char *);
__device__ float nanf(const char *);
__device__ double norm(int count, const double *);
__device__ float normf(int count, const float *);
__device__ double norm4d(double, double, double, double);
__device__ float norm4df(float, float, float, float);
__device__ double rnorm(int count, const double *);
__device__ float rnormf(int count, const float *);
__device__ double rnorm4d(double, double, double, double);
__device__ float rnorm4df(float, float, float, float);
__device__ double remquo(double, double, int *quotient);
__device__ float remquof(float, float, int *quotient);
__device__ void sincos(double, double *sine, double *cosine);
__device__ void sincosf(float, float *sine, float *cosine);
__device__ void sincospi(double, double *sine, double *cosine);
__device__ void sincospif(float, float *sine, float *cosine);
}

CUVET_EXTENSION(cospi)
CUVET_EXTENSION(erfcinv)
CUVET_EXTENSION(erfcx)
CUVET_EXTENSION(erfinv)
CUVET_EXTENSION(normcdf)
CUVET_EXTENSION(normcdfinv)
CUVET_EXTENSION(rcbrt)
CUVET_EXTENSION(rsqrt)
CUVET_EXTENSION(sinpi)

__host__ __device__ void sincos(float, float *sine, float *cosine);
__host__ __device__ void sincospi(float, float *sine, float *cosine);

// The standard library's own versions of these are not constexpr.
namespace std {
__device__ long abs(long);
__device__ long long abs(long long);
__device__ float frexp(float, int *exponent);
__device__ float modf(float, float *whole);
__device__ float remquo(float, float, int *quotient);
} // namespace std

#undef CUVET_UNARY
#undef CUVET_BINARY
#undef CUVET_TERNARY
#undef CUVET_TO_INTEGER
#undef CUVET_WITH_LAST
#undef CUVET_WITH_FIRST
#undef CUVET_EXTENSION

#endif
