// thrust::complex.
#ifndef CUVET_THRUST_COMPLEX_H
#define CUVET_THRUST_COMPLEX_H

#include "../cuda_runtime.h"

#include <complex>

namespace thrust {
#include "../cuvet/complex.h"
} // namespace thrust

#endif
