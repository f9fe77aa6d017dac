// Thrust's execution policies, and how a call chooses its side.
#ifndef CUVET_THRUST_EXECUTION_H
#define CUVET_THRUST_EXECUTION_H

#include "algorithm_launch.h"
#include "thrust_pointers.h"

namespace __cuvet {

struct HostPolicy {};
struct DevicePolicy {
  constexpr DevicePolicy on(cudaStream_t chosen) const { return {chosen, waits}; }

  cudaStream_t stream = 0;
  bool waits = true;
};

template <class T>
inline constexpr bool isPolicy = std::is_same_v<T, HostPolicy> || std::is_same_v<T, DevicePolicy>;

// Keeps the algorithms from taking the calls of a program's own functions of the same name.
template <class... A> inline constexpr bool suitAlgorithm = false;
template <class First, class Second, class... Rest>
inline constexpr bool suitAlgorithm<First, Second, Rest...> = isPolicy<First> || isIterator<First>;

// The element that an argument such as `vector[0]` stands for is read before the algorithm starts.
template <class T> const T &settled(const T &argument) { return argument; }
template <class T> std::remove_cv_t<T> settled(const thrust::device_reference<T> &argument) {
  return argument;
}

inline void settleForThrust(const char *name, cudaStream_t stream, bool waits) {
  throwIfFailed(cudaPeekAtLastError(), name);
  if (waits)
    throwIfFailed(cudaStreamSynchronize(stream), name);
}

template <class Body, class... A>
auto runOnDevice(const char *name, Body body, DevicePolicy policy,
                 std::initializer_list<Given> given, bool isNamed, const A &...arguments) {
  if ((std::is_function_v<std::remove_pointer_t<A>> || ...) && !isOnDevice())
    lacks("a way to tell whether a GPU could call the function that Thrust is given by its "
          "address; give it a function object");
  return body(OnDevice<Body>{name, given, policy.stream, settleForThrust, policy.waits, isNamed},
              settled(arguments)...);
}

// A kernel's access is known by its address alone. So all of this becomes part of its caller, if it
// has only one, and a finding stands at the program's line.
template <class Body, class... A>
__attribute__((flatten)) static auto runInPlace(Body body, const A &...arguments) {
  return body(InPlace(), settled(arguments)...);
}

// `body` takes the place to run in, and the arguments after the policy.
template <class Body, class First, class... A>
CUVET_INLINE auto dispatch(const char *name, Body body, const First &first, const A &...rest) {
  if constexpr (std::is_same_v<First, HostPolicy>)
    return runInPlace(body, rest...);
  else if constexpr (std::is_same_v<First, DevicePolicy>)
    return runOnDevice(name, body, first, {0, rest...}, true, rest...);
  else if constexpr ((sidesOf<First>() | ... | sidesOf<A>()) == hostSide)
    return runInPlace(body, first, rest...);
  else
    return runOnDevice(name, body, {}, {first, rest...}, false, first, rest...);
}

template <class I> ptrdiff_t lengthOf(const I &first, const I &last) {
  const ptrdiff_t length = std::distance(first, last);
  if (length < 0)
    lacks("a result for a range that ends before it starts, which Thrust does not define either");
  return length;
}

} // namespace __cuvet

namespace thrust {
constexpr __cuvet::HostPolicy host{}, seq{};
constexpr __cuvet::DevicePolicy device{};
namespace system::cuda {
constexpr __cuvet::DevicePolicy par{}, par_nosync{0, false};
}
namespace cuda {
using system::cuda::par, system::cuda::par_nosync;
}
} // namespace thrust

// Gives a function of `__cuvet::algorithms` its name in Thrust.
#define CUVET_THRUST_ALGORITHM(name)                                                               \
  template <class... A, class = std::enable_if_t<__cuvet::suitAlgorithm<A...>>>                    \
  CUVET_INLINE auto name(A... arguments) {                                                         \
    return __cuvet::dispatch(                                                                      \
        "thrust::" #name,                                                                          \
        [](auto on, const auto &...rest) { return __cuvet::algorithms::name(on, rest...); },       \
        arguments...);                                                                             \
  }

#endif
