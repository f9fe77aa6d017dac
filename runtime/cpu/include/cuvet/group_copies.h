// A copy that the threads of a group share out.
#ifndef CUVET_GROUP_COPIES_H
#define CUVET_GROUP_COPIES_H

#include "../cuda_runtime.h"
#include "device.h"

#include <string.h>

namespace cuda {
template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;

  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};
} // namespace cuda

namespace __cuvet {

// As on a GPU, only whole words from global to shared memory can be deferred. Gives whether they
// are.
template <class Group>
CUVET_INLINE bool copyShare(const Group &group, void *destination, const void *source, size_t bytes,
                            bool mayDefer) {
  const size_t sizes = size_t(destination) | size_t(source) | bytes | 16, piece = sizes & -sizes;
  const bool defers = mayDefer && piece >= 4 && spaceOf(destination) == Space::Shared &&
                      spaceOf(source) == Space::Global;
  for (size_t at = group.thread_rank() * piece; at < bytes; at += group.size() * piece)
    if (defers)
      copyAsync((char *)destination + at, (const char *)source + at, piece, 0);
    else
      memcpy((char *)destination + at, (const char *)source + at, piece);
  return defers;
}

struct OneThread {
  static constexpr size_t size() { return 1; }
  static constexpr size_t thread_rank() { return 0; }
};

} // namespace __cuvet

#endif
