// cuda::std stands for std, except for what device code could not call there.
#ifndef CUVET_CUDA_STD_H
#define CUVET_CUDA_STD_H

#include "../cuda_runtime.h"
#include "opaque.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda {
namespace std {
using namespace ::std;

template <class T>
__host__ __device__ void swap(T &, T &) CUVET_OPAQUE

    template <class T, size_t Count>
    struct array {
  typedef T value_type, *iterator;
  typedef const T *const_iterator;
  T __elements[Count];

  __host__ __device__ constexpr size_t size() const { return Count; }
  __host__ __device__ constexpr bool empty() const { return Count == 0; }
  __host__ __device__ void fill(const T &value) CUVET_OPAQUE
#define CUVET_ACCESSORS(Const)                                                                     \
  __host__ __device__ constexpr Const T &operator[](size_t index) Const {                          \
    return __elements[index];                                                                      \
  }                                                                                                \
  __host__ __device__ constexpr Const T &at(size_t index) Const { return __elements[index]; }      \
  __host__ __device__ constexpr Const T &front() Const { return __elements[0]; }                   \
  __host__ __device__ constexpr Const T &back() Const { return __elements[Count - 1]; }            \
  __host__ __device__ constexpr Const T *data() Const { return __elements; }                       \
  __host__ __device__ constexpr Const T *begin() Const { return __elements; }                      \
  __host__ __device__ constexpr Const T *end() Const { return __elements + Count; }
      CUVET_ACCESSORS() CUVET_ACCESSORS(const)
#undef CUVET_ACCESSORS
};

template <class... T> struct tuple : ::std::tuple<T...> {
  using ::std::tuple<T...>::tuple;
  tuple() = default;
  tuple(const tuple &) = default;
  __host__ __device__ tuple &operator=(const tuple &) CUVET_OPAQUE template <class... U>
  __host__ __device__ tuple &operator=(const tuple<U...> &) CUVET_OPAQUE
};
template <class... T>
__host__ __device__ tuple<T...> make_tuple(T...) CUVET_OPAQUE template <class... T>
__host__ __device__ tuple<T &...> tie(T &...) CUVET_OPAQUE

    struct identity {
  template <class T> __host__ __device__ T &&operator()(T &&) const CUVET_OPAQUE
};

// C++20 has these, and cuda::std has them in every dialect.
template <class To, class From>
__host__ __device__ To bit_cast(const From &) CUVET_OPAQUE template <class T>
__host__ __device__ int popcount(T);
template <class T> __host__ __device__ int countl_zero(T);
template <class T> __host__ __device__ int countr_zero(T);

constexpr size_t dynamic_extent = -1;
template <class T, size_t Extent = dynamic_extent> class span {
public:
  span() = default;
  __host__ __device__ span(T *first, size_t count);
  template <size_t Count> __host__ __device__ span(T (&elements)[Count]);
  template <class Range, class = decltype(declval<Range>().data())>
  __host__ __device__ span(Range &&);
  __host__ __device__ size_t size() const;
  __host__ __device__ size_t size_bytes() const;
  __host__ __device__ bool empty() const;
  __host__ __device__ T &operator[](size_t index) const;
  __host__ __device__ T &front() const;
  __host__ __device__ T &back() const;
  __host__ __device__ T *data() const;
  __host__ __device__ T *begin() const;
  __host__ __device__ T *end() const;
  __host__ __device__ span<T> first(size_t count) const;
  __host__ __device__ span<T> last(size_t count) const;
  __host__ __device__ span<T> subspan(size_t offset, size_t count = dynamic_extent) const;

private:
  T *__address;
  size_t __count;
};
} // namespace std

#define CUVET_FUNCTOR(name)                                                                        \
  template <class T = void> struct name {                                                          \
    template <class A, class B>                                                                    \
    __host__ __device__ typename std::common_type<A, B>::type operator()(const A &,                \
                                                                         const B &) const;         \
  };
CUVET_FUNCTOR(maximum)
CUVET_FUNCTOR(minimum)
#undef CUVET_FUNCTOR

template <class A, class B>
__host__ __device__ constexpr auto ceil_div(A a, B b) -> decltype(a / b) {
  return (a + b - 1) / b;
}
} // namespace cuda

template <class... T>
struct std::tuple_size<cuda::std::tuple<T...>> : std::tuple_size<std::tuple<T...>> {};
template <size_t Index, class... T>
struct std::tuple_element<Index, cuda::std::tuple<T...>>
    : std::tuple_element<Index, std::tuple<T...>> {};

#endif
