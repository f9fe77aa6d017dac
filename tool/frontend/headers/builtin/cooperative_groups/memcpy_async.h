// Asynchronous copies by a group.
#ifndef CUVET_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define CUVET_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {
template <class Group, class T, class Size>
__device__ void memcpy_async(const Group &group, T *destination, const T *source,
                             const Size &bytes);
template <class Group, class T, class Room, class Size>
__device__ void memcpy_async(const Group &group, T *destination, const Room &room, const T *source,
                             const Size &count);
template <class Group> __device__ void wait(const Group &group);
template <unsigned Stages, class Group> __device__ void wait_prior(const Group &group);
} // namespace __v1
} // namespace cooperative_groups

#endif
