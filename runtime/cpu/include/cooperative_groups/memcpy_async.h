// Asynchronous copies by a group.
#ifndef CUVET_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUVET_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"
#include "../cuvet/group_copies.h"

namespace cooperative_groups {
namespace __v1 {

template <class Group>
CUVET_INLINE void memcpy_async(const Group &group, void *destination, const void *source,
                               size_t bytes) {
  __cuvet::copyShare(group, destination, source, bytes, true);
  __cuvet::commitCopies();
}
template <class Group, class T>
CUVET_INLINE void memcpy_async(const Group &group, T *destination, size_t room, const T *source,
                               size_t count) {
  __v1::memcpy_async(group, destination, source, (room < count ? room : count) * sizeof(T));
}

template <unsigned Stages, class Group>
CUVET_INLINE void wait_prior(const Group &group, int line = __builtin_LINE()) {
  __cuvet::awaitCopies(Stages);
  group.sync(line);
}
template <class Group> CUVET_INLINE void wait(const Group &group, int line = __builtin_LINE()) {
  wait_prior<0>(group, line);
}

} // namespace __v1
} // namespace cooperative_groups

#endif
