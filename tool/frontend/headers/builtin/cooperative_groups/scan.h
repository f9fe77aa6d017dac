// Prefix sums over a group.
#ifndef CUVET_COOPERATIVE_GROUPS_SCAN_H
#define CUVET_COOPERATIVE_GROUPS_SCAN_H

#include "../cuvet/group_operators.h"

namespace cooperative_groups {
namespace __v1 {
template <class Group, class T, class Operator = plus<T>>
__device__ T inclusive_scan(const Group &group, T value, Operator combine = {}) {
  return __cuvet::exchanged(value);
}
template <class Group, class T, class Operator = plus<T>>
__device__ T exclusive_scan(const Group &group, T value, Operator combine = {}) {
  return __cuvet::exchanged(value);
}
} // namespace __v1
} // namespace cooperative_groups

#endif
