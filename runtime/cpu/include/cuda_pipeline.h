// Asynchronous copies from global to shared memory, as plain functions.
#ifndef CUVET_CUDA_PIPELINE_PRIMITIVES_H
#define CUVET_CUDA_PIPELINE_PRIMITIVES_H

#include "cuda_runtime.h"

CUVET_INLINE void __pipeline_memcpy_async(void *destination, const void *source, size_t bytes,
                                          size_t zeroedBytes = 0) {
  __cuvet::copyAsync(destination, source, bytes, zeroedBytes);
}
CUVET_INLINE void __pipeline_commit() { __cuvet::commitCopies(); }
CUVET_INLINE void __pipeline_wait_prior(size_t batches) { __cuvet::awaitCopies(batches); }

#endif
