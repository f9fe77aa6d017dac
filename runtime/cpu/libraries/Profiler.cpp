// NVTX's marks and ranges, which do nothing while no profiler listens.
#include <cuvet/intrinsics.h>
#include <nvtx3/nvToolsExtCudaRt.h>

namespace {

/// NVTX's answer when nothing keeps the depth of ranges.
constexpr int untracked = -2;

} // namespace

void nvtxMarkA(const char * /*label*/) {}
int nvtxRangePushA(const char * /*label*/) { return untracked; }
int nvtxRangePop() { return untracked; }
nvtxRangeId_t nvtxRangeStartA(const char * /*label*/) { return 0; }
void nvtxRangeEnd(nvtxRangeId_t /*range*/) {}
void nvtxNameCudaDeviceA(int /*device*/, const char * /*label*/) {}
void nvtxNameCudaEventA(cudaEvent_t /*event*/, const char * /*label*/) {}
void nvtxNameCudaStreamA(cudaStream_t /*stream*/, const char * /*label*/) {}
void __prof_trigger(int /*counter*/) {}
