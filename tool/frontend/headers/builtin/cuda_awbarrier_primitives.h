// Barriers in shared memory with separate arrival and waiting, as plain functions.
#ifndef CUVET_CUDA_AWBARRIER_PRIMITIVES_H
#define CUVET_CUDA_AWBARRIER_PRIMITIVES_H

#include "cuda_runtime.h"

typedef unsigned long __mbarrier_t, __mbarrier_token_t;

__device__ unsigned __mbarrier_maximum_count();
__device__ void __mbarrier_init(__mbarrier_t *barrier, unsigned expected);
__device__ void __mbarrier_inval(__mbarrier_t *barrier);
__device__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier);
__device__ __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier);
__device__ bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token);
__device__ bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity);
__device__ bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token,
                                    unsigned nanoseconds);
__device__ bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity,
                                           unsigned nanoseconds);

#endif
