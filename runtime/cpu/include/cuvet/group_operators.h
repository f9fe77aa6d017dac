// The operators that reductions and scans over a group take.
#ifndef CUVET_GROUP_OPERATORS_H
#define CUVET_GROUP_OPERATORS_H

#include "../cooperative_groups.h"
#include "../cuda/atomic"

namespace cooperative_groups {
namespace __v1 {

#define CUVET_OPERATOR(name, result)                                                               \
  template <class T> struct name {                                                                 \
    CUVET_INLINE T operator()(T a, T b) const { return result; }                                   \
  };
CUVET_OPERATOR(plus, a + b)
CUVET_OPERATOR(less, b < a ? b : a)
CUVET_OPERATOR(greater, a < b ? b : a)
CUVET_OPERATOR(bit_and, (a & b))
CUVET_OPERATOR(bit_or, a | b)
CUVET_OPERATOR(bit_xor, a ^ b)
#undef CUVET_OPERATOR

// Combines a value into an atomic object, and gives what that held.
template <class Atomic, class T, class Operator>
CUVET_INLINE T __combine_into(Atomic &target, T value, Operator &combine) {
  T old = target.load(cuda::memory_order_relaxed);
  while (!target.compare_exchange_strong(old, combine(old, value), cuda::memory_order_relaxed)) {
  }
  return old;
}

} // namespace __v1
} // namespace cooperative_groups

#endif
