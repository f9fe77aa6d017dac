// Complex numbers in single and double precision.
#ifndef CUVET_CUCOMPLEX_H
#define CUVET_CUCOMPLEX_H

#include "cuda_runtime.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define CUVET_COMPLEX(Complex, Real, suffix)                                                       \
  __host__ __device__ Complex make_##Complex(Real real, Real imaginary);                           \
  __host__ __device__ Real cuCreal##suffix(Complex);                                               \
  __host__ __device__ Real cuCimag##suffix(Complex);                                               \
  __host__ __device__ Real cuCabs##suffix(Complex);                                                \
  __host__ __device__ Complex cuConj##suffix(Complex);                                             \
  __host__ __device__ Complex cuCadd##suffix(Complex, Complex);                                    \
  __host__ __device__ Complex cuCsub##suffix(Complex, Complex);                                    \
  __host__ __device__ Complex cuCmul##suffix(Complex, Complex);                                    \
  __host__ __device__ Complex cuCdiv##suffix(Complex, Complex);                                    \
  __host__ __device__ Complex cuCfma##suffix(Complex, Complex, Complex);
CUVET_COMPLEX(cuFloatComplex, float, f)
CUVET_COMPLEX(cuDoubleComplex, double, )
#undef CUVET_COMPLEX

__host__ __device__ cuComplex make_cuComplex(float real, float imaginary);
__host__ __device__ cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
__host__ __device__ cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex);

#endif
