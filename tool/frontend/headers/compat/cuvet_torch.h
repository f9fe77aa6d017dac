// Stands in for every header of PyTorch's. Unlike a library's, the function bodies in cuvet_torch/
// are walked; they rest on the few functions of __cuvet::tensor, which have models.
#ifndef CUVET_TORCH_H
#define CUVET_TORCH_H

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

// clang-format off
#include <cuvet_torch/macros.h>
#include <cuvet_torch/numbers.h>
#include <cuvet_torch/options.h>
#include <cuvet_torch/accessors.h>
#include <cuvet_torch/tensor.h>
#include <cuvet_torch/operators.h>
#include <cuvet_torch/autograd.h>
#include <cuvet_torch/dispatch.h>
#include <cuvet_torch/cuda.h>
#include <cuvet_torch/stable.h>
#include <cuvet_torch/bindings.h>
// clang-format on

#endif
