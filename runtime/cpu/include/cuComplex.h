// Complex numbers in single and double precision.
#ifndef CUVET_CUCOMPLEX_H
#define CUVET_CUCOMPLEX_H

#include "cuda_runtime.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// The quotient is formed in a type so wide that no square overflows.
#define CUVET_COMPLEX(Complex, Real, Wide, f)                                                      \
  CUVET_INLINE Complex make_##Complex(Real real, Real imaginary) { return {real, imaginary}; }     \
  CUVET_INLINE Real cuCreal##f(Complex a) { return a.x; }                                          \
  CUVET_INLINE Real cuCimag##f(Complex a) { return a.y; }                                          \
  CUVET_INLINE Real cuCabs##f(Complex a) { return hypot##f(a.x, a.y); }                            \
  CUVET_INLINE Complex cuConj##f(Complex a) { return {a.x, -a.y}; }                                \
  CUVET_INLINE Complex cuCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }          \
  CUVET_INLINE Complex cuCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }          \
  CUVET_INLINE Complex cuCmul##f(Complex a, Complex b) {                                           \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                         \
  }                                                                                                \
  CUVET_INLINE Complex cuCfma##f(Complex a, Complex b, Complex c) {                                \
    return cuCadd##f(cuCmul##f(a, b), c);                                                          \
  }                                                                                                \
  CUVET_INLINE Complex cuCdiv##f(Complex a, Complex b) {                                           \
    const Wide x = b.x, y = b.y, square = x * x + y * y;                                           \
    return {Real((a.x * x + a.y * y) / square), Real((a.y * x - a.x * y) / square)};               \
  }
CUVET_COMPLEX(cuFloatComplex, float, double, f)
CUVET_COMPLEX(cuDoubleComplex, double, long double, )
#undef CUVET_COMPLEX

CUVET_INLINE cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
CUVET_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
CUVET_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) {
  return {float(a.x), float(a.y)};
}

#endif
