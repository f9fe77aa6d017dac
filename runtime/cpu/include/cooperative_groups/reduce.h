// Reduction over a group.
#ifndef CUVET_COOPERATIVE_GROUPS_REDUCE_H
#define CUVET_COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups {
namespace __v1 {

// Within a warp the values pair off as on a GPU, so that floats round alike.
template <class Group, class T, class Operator>
CUVET_INLINE T reduce(const Group &group, T value, Operator &&combine) {
  const unsigned size = group.size(), rank = group.thread_rank();
  if (std::is_same_v<Group, coalesced_group> && size < 32)
    return group.shfl(inclusive_scan(group, value, combine), size - 1);
  for (unsigned bit = (size < 32 ? size : 32) / 2; bit > 0; bit /= 2) {
    T other = __shfl_xor_sync(group.__lanes(), value, bit);
    value = combine(value, other);
  }
  for (unsigned bit = size / 2; bit >= 32; bit /= 2) {
    T other = group.shfl(value, rank ^ bit);
    value = combine(value, other);
  }
  return value;
}

template <class Group, class Atomic, class T, class Operator>
CUVET_INLINE void reduce_update_async(const Group &group, Atomic &&target, T value,
                                      Operator &&combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0)
    __combine_into(target, value, combine);
}

// The target is an atomic object or a pointer.
template <class Group, class Target, class T, class Operator>
CUVET_INLINE void reduce_store_async(const Group &group, Target &&target, T value,
                                     Operator &&combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() != 0)
    return;
  if constexpr (std::is_pointer_v<std::decay_t<Target>>)
    *target = value;
  else
    target.store(value, cuda::memory_order_relaxed);
}

} // namespace __v1
} // namespace cooperative_groups

#endif
