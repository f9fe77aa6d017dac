// Names for the profiler's timeline.
#ifndef CUVET_NVTX3_NVTOOLSEXTCUDART_H
#define CUVET_NVTX3_NVTOOLSEXTCUDART_H

#include "../cuda_runtime.h"
#include "nvToolsExt.h"

extern "C" {
void nvtxNameCudaDeviceA(int device, const char *label);
void nvtxNameCudaEventA(cudaEvent_t event, const char *label);
void nvtxNameCudaStreamA(cudaStream_t stream, const char *label);
}

#endif
