// cuda::std stands for std, all of which a kernel can call here.
#ifndef CUVET_CUDA_NAMESPACE_H
#define CUVET_CUDA_NAMESPACE_H

#include "../cuda_runtime.h"

#include <climits>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace cuda::std {
using namespace ::std;
} // namespace cuda::std

#endif
