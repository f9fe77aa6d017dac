// How the threads of a tile that is wider than a warp exchange values.
#include "runtime/cpu/hooks/Hooks.h"

namespace __cuvet {

using cuvet::runtime::cpu::workerFor;

void offer(Bits value) { workerFor(CUVET_CALLER).thread->value = value; }

Bits offeredBy(unsigned thread) {
  const auto &threads = workerFor(CUVET_CALLER).block->threads;
  if (thread >= threads.size())
    lacks("a result for a tile that the block does not fill, which CUDA leaves undefined");
  return threads[thread].value;
}

} // namespace __cuvet
