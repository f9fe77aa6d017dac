// The common parts of cuda::std, and the small functions that libcu++ adds.
#ifndef CUVET_CUDA_STD_H
#define CUVET_CUDA_STD_H

#include "cuda_namespace.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <limits>
#include <tuple>

#if __cplusplus > 201703L
#include <bit>
#include <span>
#else
#include "backports.h"
#endif

namespace cuda {

#define CUVET_FUNCTOR(name, result)                                                                \
  template <class T = void> struct name {                                                          \
    constexpr T operator()(const T &a, const T &b) const { return result; }                        \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class A, class B>                                                                    \
    constexpr std::common_type_t<A, B> operator()(const A &a, const B &b) const {                  \
      return result;                                                                               \
    }                                                                                              \
  };
CUVET_FUNCTOR(maximum, a < b ? b : a)
CUVET_FUNCTOR(minimum, a < b ? a : b)
#undef CUVET_FUNCTOR

template <class A, class B> constexpr std::common_type_t<A, B> ceil_div(A a, B b) {
  return a / b + (a % b != 0);
}
template <class A, class B> constexpr std::common_type_t<A, B> round_up(A a, B b) {
  return cuda::ceil_div(a, b) * b;
}
template <class A, class B> constexpr std::common_type_t<A, B> round_down(A a, B b) {
  return a / b * b;
}

} // namespace cuda

#endif
