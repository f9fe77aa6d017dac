// Thrust's common algorithms and function objects. The algorithms accept any arguments.
#ifndef CUVET_THRUST_ALGORITHMS_H
#define CUVET_THRUST_ALGORITHMS_H

#include "thrust_containers.h"

#include <tuple>
#include <utility>

namespace __cuvet {
// Stands for library code that may read and write whatever its arguments reach.
__host__ __device__ void *runAlgorithm(const void *const *arguments);

template <class Result, class... Arguments>
__host__ __device__ Result algorithm(Arguments &...arguments) {
  const void *addresses[] = {__builtin_addressof(arguments)...};
  return *static_cast<Result *>(runAlgorithm(addresses));
}

struct ExecutionPolicy {
  __host__ __device__ ExecutionPolicy on(cudaStream_t stream) const;
};

// The type of an argument, counted without the execution policy. Past the end it is void.
template <size_t Index, class... Arguments> struct Argument {
  typedef void type;
};
template <size_t Index, class First, class... Rest>
struct Argument<Index, First, Rest...>
    : std::conditional<std::is_same<First, ExecutionPolicy>::value, Argument<Index, Rest...>,
                       typename std::conditional<Index == 0, std::enable_if<true, First>,
                                                 Argument<Index - 1, Rest...>>::type>::type {};
} // namespace __cuvet

namespace thrust {
using std::distance, std::max, std::min;
using std::make_pair;
using std::pair;

constexpr __cuvet::ExecutionPolicy device{}, host{}, seq{};
namespace cuda {
constexpr __cuvet::ExecutionPolicy par{}, par_nosync{};
}

#define CUVET_FUNCTOR(name, Result, ...)                                                           \
  template <class T = void> struct name {                                                          \
    __host__ __device__ Result operator()(__VA_ARGS__) const;                                      \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    template <class T, class... U>                                                                 \
    __host__ __device__ Result operator()(const T &, const U &...) const;                          \
  };
CUVET_FUNCTOR(plus, T, const T &, const T &)
CUVET_FUNCTOR(minus, T, const T &, const T &)
CUVET_FUNCTOR(multiplies, T, const T &, const T &)
CUVET_FUNCTOR(divides, T, const T &, const T &)
CUVET_FUNCTOR(modulus, T, const T &, const T &)
CUVET_FUNCTOR(maximum, T, const T &, const T &)
CUVET_FUNCTOR(minimum, T, const T &, const T &)
CUVET_FUNCTOR(less, bool, const T &, const T &)
CUVET_FUNCTOR(greater, bool, const T &, const T &)
CUVET_FUNCTOR(equal_to, bool, const T &, const T &)
CUVET_FUNCTOR(not_equal_to, bool, const T &, const T &)
CUVET_FUNCTOR(less_equal, bool, const T &, const T &)
CUVET_FUNCTOR(greater_equal, bool, const T &, const T &)
CUVET_FUNCTOR(logical_and, bool, const T &, const T &)
CUVET_FUNCTOR(logical_or, bool, const T &, const T &)
CUVET_FUNCTOR(logical_not, bool, const T &)
CUVET_FUNCTOR(bit_and, T, const T &, const T &)
CUVET_FUNCTOR(bit_or, T, const T &, const T &)
CUVET_FUNCTOR(bit_xor, T, const T &, const T &)
CUVET_FUNCTOR(identity, T, const T &)
CUVET_FUNCTOR(negate, T, const T &)
CUVET_FUNCTOR(square, T, const T &)
#undef CUVET_FUNCTOR

// Bases of function objects, which CUDA 13 removed.
template <class Argument, class Result> struct unary_function {};
template <class First, class Second, class Result> struct binary_function {};

// The algorithms have bodies because they are instantiated with lambdas.
#define CUVET_ARGUMENT(index) typename __cuvet::Argument<index, A...>::type
#define CUVET_ELEMENT typename std::iterator_traits<CUVET_ARGUMENT(0)>::value_type
#define CUVET_ALGORITHM(name, ...)                                                                 \
  template <class... A> __host__ __device__ __VA_ARGS__ name(A... arguments) {                     \
    return __cuvet::algorithm<__VA_ARGS__>(arguments...);                                          \
  }
#define CUVET_PROCEDURE(name)                                                                      \
  template <class... A> __host__ __device__ void name(A... arguments) {                            \
    __cuvet::algorithm<char>(arguments...);                                                        \
  }

CUVET_PROCEDURE(fill)
CUVET_PROCEDURE(generate)
CUVET_PROCEDURE(replace)
CUVET_PROCEDURE(replace_if)
CUVET_PROCEDURE(reverse)
CUVET_PROCEDURE(scatter)
CUVET_PROCEDURE(sequence)
CUVET_PROCEDURE(sort)
CUVET_PROCEDURE(sort_by_key)
CUVET_PROCEDURE(stable_sort)
CUVET_PROCEDURE(stable_sort_by_key)
CUVET_PROCEDURE(scatter_if)
CUVET_PROCEDURE(shuffle)
CUVET_PROCEDURE(tabulate)
CUVET_PROCEDURE(uninitialized_fill)
CUVET_ALGORITHM(none_of, bool)
CUVET_ALGORITHM(all_of, bool)
CUVET_ALGORITHM(any_of, bool)
CUVET_ALGORITHM(equal, bool)
CUVET_ALGORITHM(is_sorted, bool)
CUVET_ALGORITHM(count, ptrdiff_t)
CUVET_ALGORITHM(count_if, ptrdiff_t)
CUVET_ALGORITHM(fill_n, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(find, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(find_if, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(for_each, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(for_each_n, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(max_element, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(min_element, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(remove, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(remove_if, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(unique, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(find_if_not, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(generate_n, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(partition, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(stable_partition, CUVET_ARGUMENT(0))
CUVET_ALGORITHM(unique_by_key, pair<CUVET_ARGUMENT(0), CUVET_ARGUMENT(2)>)
CUVET_ALGORITHM(minmax_element, pair<CUVET_ARGUMENT(0), CUVET_ARGUMENT(0)>)
CUVET_ALGORITHM(adjacent_difference, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(copy, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(copy_n, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(exclusive_scan, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(inclusive_scan, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(remove_copy, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(reverse_copy, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(swap_ranges, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(transform_exclusive_scan, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(transform_inclusive_scan, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(unique_copy, CUVET_ARGUMENT(2))
CUVET_ALGORITHM(exclusive_scan_by_key, CUVET_ARGUMENT(3))
CUVET_ALGORITHM(inclusive_scan_by_key, CUVET_ARGUMENT(3))
CUVET_ALGORITHM(merge, CUVET_ARGUMENT(4))
CUVET_ALGORITHM(set_difference, CUVET_ARGUMENT(4))
CUVET_ALGORITHM(set_intersection, CUVET_ARGUMENT(4))
CUVET_ALGORITHM(set_union, CUVET_ARGUMENT(4))
CUVET_ALGORITHM(unique_by_key_copy, pair<CUVET_ARGUMENT(3), CUVET_ARGUMENT(4)>)
CUVET_ALGORITHM(gather, CUVET_ARGUMENT(3))
CUVET_ALGORITHM(inner_product, CUVET_ARGUMENT(3))
CUVET_ALGORITHM(transform_reduce, CUVET_ARGUMENT(3))
CUVET_ALGORITHM(reduce_by_key, pair<CUVET_ARGUMENT(3), CUVET_ARGUMENT(4)>)

// The output is the last argument but one.
#define CUVET_OUTPUT typename std::tuple_element<sizeof...(A) - 2, std::tuple<A...>>::type
CUVET_ALGORITHM(copy_if, CUVET_OUTPUT)
CUVET_ALGORITHM(remove_copy_if, CUVET_OUTPUT)
CUVET_ALGORITHM(transform, CUVET_OUTPUT)

// A search for many values has an output.
#define CUVET_SEARCH(name, Single)                                                                 \
  CUVET_ALGORITHM(name, typename std::conditional<std::is_void<CUVET_ARGUMENT(4)>::value, Single,  \
                                                  CUVET_ARGUMENT(4)>::type)
CUVET_SEARCH(binary_search, bool)
CUVET_SEARCH(lower_bound, CUVET_ARGUMENT(0))
CUVET_SEARCH(upper_bound, CUVET_ARGUMENT(0))

// The sum has the type of the initial value, if there is one.
CUVET_ALGORITHM(reduce, typename std::conditional<std::is_void<CUVET_ARGUMENT(2)>::value,
                                                  CUVET_ELEMENT, CUVET_ARGUMENT(2)>::type)

#undef CUVET_ARGUMENT
#undef CUVET_ELEMENT
#undef CUVET_ALGORITHM
#undef CUVET_PROCEDURE
#undef CUVET_OUTPUT
#undef CUVET_SEARCH
} // namespace thrust

#endif
