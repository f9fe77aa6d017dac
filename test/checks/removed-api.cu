// RUN: %expect %s --disable all --enable removed-api
// RUN: %expect %s --disable all --enable removed-api --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable removed-api | FileCheck %s
#include <cuda.h>

// The correct code comes first, since only the first use of each name gets a finding.
void newNames() {
    cudaDeviceSynchronize();
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaDeviceReset();
}

__global__ void withMasks(int *out) {
    int value = __shfl_down_sync(~0u, out[threadIdx.x], 1);
    out[threadIdx.x] = __ballot_sync(~0u, value > 0);
}

__global__ void withObjects(cudaTextureObject_t texture, cudaSurfaceObject_t surface) {
    surf2Dwrite(tex1Dfetch<float>(texture, threadIdx.x), surface, threadIdx.x * sizeof(float), 0);
}

__host__ __device__ void waitsOnTheHostOnly() {
#ifndef __CUDA_ARCH__
    cudaDeviceSynchronize();
#endif
}

#if CUDART_VERSION >= 13000
void newForms(float *managed, CUcontext *context, cudaGraph_t graph, cudaGraphNode_t *nodes) {
    cudaMemLocation location{cudaMemLocationTypeDevice, 0};
    cudaMemPrefetchAsync(managed, 64, location, 0);
    cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, location);
    cuCtxCreate(context, nullptr, 0, 0);
    cudaGraphAddDependencies(graph, nodes, nodes + 1, nullptr, 1);
}
#endif

int newProperties(const cudaDeviceProp &properties) {
    int rate;
    cudaDeviceGetAttribute(&rate, cudaDevAttrClockRate, 0);
    return properties.asyncEngineCount > 0 ? rate : 0;
}

namespace own {
struct Processor { int clockRate; };
struct texture { int width; } wallpaper;
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
int sameNames(const Processor &processor) { return cudaThreadSynchronize() + processor.clockRate; }
} // namespace own

#if CUDART_VERSION < 4000
void onlyForOldToolkits() { cudaThreadSynchronize(); }
#endif

texture<float, 1> samples; // expect: removed-api
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a texture reference was removed in CUDA 12
// CHECK: help: create a cudaTextureObject_t
surface<void, 2> canvas; // expect: removed-api

void oldNames() {
    cudaThreadSynchronize(); // expect: removed-api
    cudaThreadSynchronize();
    // CHECK: :[[@LINE-2]]:5: warning: cudaThreadSynchronize was removed in CUDA 13
    // CHECK: :[[@LINE-2]]:5: note: here too
    // CHECK: help: call cudaDeviceSynchronize
    cudaThreadSetLimit(cudaLimitStackSize, 4096); // expect: removed-api
    if (false) cudaThreadExit(); // expect: removed-api
}

__global__ void withoutMasks(int *out) {
    int value = __shfl_down(out[threadIdx.x], 1); // expect: removed-api
    out[threadIdx.x] = __ballot(value > 0); // expect: removed-api
}

__global__ void child() {}
__global__ void parent() {
    child<<<1, 1>>>();
    cudaDeviceSynchronize(); // expect: removed-api
    // CHECK: :[[@LINE-1]]:5: warning: cudaDeviceSynchronize in device code was removed in CUDA 12
}

void oldForms(float *managed, CUcontext *context, cudaGraph_t graph, cudaGraphNode_t *nodes) {
    cudaMemPrefetchAsync(managed, 64, 0); // expect: removed-api
    // CHECK: :[[@LINE-1]]:5: warning: this form of cudaMemPrefetchAsync was removed in CUDA 13
    cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, 0); // expect: removed-api
    cuCtxCreate(context, 0, 0); // expect: removed-api
    cudaGraphAddDependencies(graph, nodes, nodes + 1, 1); // expect: removed-api
}

int oldProperties(const cudaDeviceProp &properties) {
    if (!properties.deviceOverlap) return 0; // expect: removed-api
    return properties.clockRate; // expect: removed-api
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: cudaDeviceProp's 'clockRate' was removed in CUDA 13
    // CHECK: help: call cudaDeviceGetAttribute with cudaDevAttrClockRate
}
