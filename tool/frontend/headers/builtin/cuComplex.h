// Complex numbers in single and double precision.
#ifndef CUVET_CUCOMPLEX_H
#define CUVET_CUCOMPLEX_H

#include "cuda_runtime.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define CUVET_DEFINE(Result, call, ...) CUVET_INLINE Result call CUVET_BODY(return __VA_ARGS__;)
// The quotient is formed in a type so wide that no square overflows.
#define CUVET_COMPLEX(Complex, Real, Wide, f)                                                      \
  CUVET_DEFINE(Complex, make_##Complex(Real real, Real imaginary), {real, imaginary});             \
  CUVET_DEFINE(Real, cuCreal##f(Complex x), x.x);                                                  \
  CUVET_DEFINE(Real, cuCimag##f(Complex x), x.y);                                                  \
  CUVET_DEFINE(Real, cuCabs##f(Complex x), hypot##f(x.x, x.y));                                    \
  CUVET_DEFINE(Complex, cuConj##f(Complex x), {x.x, -x.y});                                        \
  CUVET_DEFINE(Complex, cuCadd##f(Complex x, Complex y), {x.x + y.x, x.y + y.y});                  \
  CUVET_DEFINE(Complex, cuCsub##f(Complex x, Complex y), {x.x - y.x, x.y - y.y});                  \
  CUVET_DEFINE(Complex, cuCmul##f(Complex x, Complex y),                                           \
               {x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x});                                    \
  CUVET_DEFINE(Complex, cuCfma##f(Complex x, Complex y, Complex z),                                \
               cuCadd##f(cuCmul##f(x, y), z));                                                     \
  CUVET_INLINE Complex cuCdiv##f(Complex x, Complex y) CUVET_BODY(                                 \
      const Wide real = y.x, imaginary = y.y, square = real * real + imaginary * imaginary;        \
      return {Real((x.x * real + x.y * imaginary) / square),                                       \
              Real((x.y * real - x.x * imaginary) / square)};)
CUVET_COMPLEX(cuFloatComplex, float, double, f);
CUVET_COMPLEX(cuDoubleComplex, double, long double, );

CUVET_DEFINE(cuComplex, make_cuComplex(float real, float imaginary), {real, imaginary});
CUVET_DEFINE(cuDoubleComplex, cuComplexFloatToDouble(cuFloatComplex x), {x.x, x.y});
CUVET_DEFINE(cuFloatComplex, cuComplexDoubleToFloat(cuDoubleComplex x), {float(x.x), float(x.y)});

#undef CUVET_COMPLEX
#undef CUVET_DEFINE

#endif
