// Asynchronous copies from global to shared memory, as plain functions.
#ifndef CUVET_CUDA_PIPELINE_PRIMITIVES_H
#define CUVET_CUDA_PIPELINE_PRIMITIVES_H

#include "cuda_runtime.h"

__device__ void __pipeline_memcpy_async(void *destination, const void *source, size_t bytes,
                                        size_t zeroedBytes = 0);
__device__ void __pipeline_commit();
__device__ void __pipeline_wait_prior(size_t batches);

#endif
