// The operators that reductions and scans over a group take.
#ifndef CUVET_GROUP_OPERATORS_H
#define CUVET_GROUP_OPERATORS_H

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {
#define CUVET_OPERATOR(name)                                                                       \
  template <class T> struct name {                                                                 \
    __device__ T operator()(T, T) const;                                                           \
  };
CUVET_OPERATOR(plus)
CUVET_OPERATOR(less)
CUVET_OPERATOR(greater)
CUVET_OPERATOR(bit_and)
CUVET_OPERATOR(bit_or)
CUVET_OPERATOR(bit_xor)
#undef CUVET_OPERATOR
} // namespace __v1
} // namespace cooperative_groups

#endif
