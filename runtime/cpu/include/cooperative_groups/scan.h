// Prefix sums over a group.
#ifndef CUVET_COOPERATIVE_GROUPS_SCAN_H
#define CUVET_COOPERATIVE_GROUPS_SCAN_H

#include "../cuvet/group_operators.h"

namespace cooperative_groups {
namespace __v1 {

// As in the toolkit, the later value is the operator's first operand.
template <class Group, class T, class Operator = plus<T>>
CUVET_INLINE T inclusive_scan(const Group &group, T value, Operator &&combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2)
    if (T earlier = group.shfl_up(value, distance); distance <= group.thread_rank())
      value = combine(value, earlier);
  return value;
}

template <class Group, class T, class Operator = plus<T>>
CUVET_INLINE T exclusive_scan(const Group &group, T value, Operator &&combine = {}) {
  const T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

// The last thread combines its value into the target, and all learn what that held.
template <class Group, class Atomic, class T, class Operator>
CUVET_INLINE T __offset(const Group &group, Atomic &target, T value, Operator &combine) {
  if (group.thread_rank() == group.size() - 1)
    value = __combine_into(target, value, combine);
  return group.shfl(value, group.size() - 1);
}

template <class Group, class Atomic, class T, class Operator = plus<T>>
CUVET_INLINE T inclusive_scan_update(const Group &group, Atomic &&target, T value,
                                     Operator &&combine = {}) {
  value = inclusive_scan(group, value, combine);
  T offset = __offset(group, target, value, combine);
  return combine(offset, value);
}

template <class Group, class Atomic, class T, class Operator = plus<T>>
CUVET_INLINE T exclusive_scan_update(const Group &group, Atomic &&target, T value,
                                     Operator &&combine = {}) {
  value = inclusive_scan(group, value, combine);
  T offset = __offset(group, target, value, combine);
  value = group.shfl_up(value, 1);
  return group.thread_rank() == 0 ? offset : T(combine(offset, value));
}

} // namespace __v1
} // namespace cooperative_groups

#endif
