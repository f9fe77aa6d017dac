// Starting and stopping the profiler.
#ifndef CUVET_CUDA_PROFILER_API_H
#define CUVET_CUDA_PROFILER_API_H

#include "cuda_runtime.h"

extern "C" {
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
}

#endif
