#include "pool.h"
#include <cstdlib>

struct CpuPool : Pool {
  void *take(std::size_t bytes) override { return std::malloc(bytes); }
};

template <> Pool &poolFor<Place::Cpu>() {
  static CpuPool pool;
  return pool;
}
