// Reduction over a group.
#ifndef CUVET_COOPERATIVE_GROUPS_REDUCE_H
#define CUVET_COOPERATIVE_GROUPS_REDUCE_H

#include "../cuvet/group_operators.h"

namespace cooperative_groups {
namespace __v1 {
template <class Group, class T, class Operator>
__device__ T reduce(const Group &group, T value, Operator combine) {
  return __cuvet::exchanged(value);
}
} // namespace __v1
} // namespace cooperative_groups

#endif
