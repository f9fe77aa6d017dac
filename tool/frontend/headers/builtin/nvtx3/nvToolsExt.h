// Marks and ranges for the profiler's timeline.
#ifndef CUVET_NVTX3_NVTOOLSEXT_H
#define CUVET_NVTX3_NVTOOLSEXT_H

#include <stdint.h>

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA

typedef uint64_t nvtxRangeId_t;

extern "C" {
void nvtxMarkA(const char *label);
int nvtxRangePushA(const char *label);
int nvtxRangePop();
nvtxRangeId_t nvtxRangeStartA(const char *label);
void nvtxRangeEnd(nvtxRangeId_t range);
}

#endif
