#include "pool.h"
#include <cuda_runtime.h>

struct GpuPool : Pool {
  void *take(std::size_t bytes) override {
    void *memory = nullptr;
    return cudaMalloc(&memory, bytes) == cudaSuccess ? memory : nullptr;
  }
};

template <> Pool &poolFor<Place::Gpu>() {
  static GpuPool pool;
  return pool;
}
