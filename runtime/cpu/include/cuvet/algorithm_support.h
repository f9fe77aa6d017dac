// What the CPU device does for the algorithms of Thrust and CUB.
#ifndef CUVET_ALGORITHM_SUPPORT_H
#define CUVET_ALGORITHM_SUPPORT_H

#include "device.h"

namespace __cuvet {

// Memory for the side that asks. `free` takes it back.
void *allocateScratch(size_t bytes);
// Hands a kernel's result to the host, which waits for it.
void deliver(void *toHost, const void *result, size_t bytes);

struct Ranked {
  Bits rank;
  ptrdiff_t index;
};
// Keeps the order of equal ranks.
void sortByRank(Ranked *items, size_t count);

} // namespace __cuvet

#endif
