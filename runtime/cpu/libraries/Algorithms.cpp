// The parts of Thrust's and CUB's algorithms that touch none of the program's data, and so run
// unchecked.
#include "runtime/cpu/hooks/Hooks.h"

#include <cuvet/algorithm_support.h>

#include <cstring>

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

void *__cuvet::allocateScratch(size_t bytes) {
  if (running)
    running->runAlone();
  void *block = heap::allocate(bytes, CUVET_CALLER, running != nullptr, false);
  if (!block)
    lacks("the memory for an algorithm's scratch space");
  return block;
}

void __cuvet::deliver(void *toHost, const void *result, size_t bytes) {
  std::memcpy(toHost, result, bytes);
}

void __cuvet::sortByRank(Ranked *items, size_t count) {
  std::stable_sort(items, items + count,
                   [](const Ranked &one, const Ranked &other) { return one.rank < other.rank; });
}
