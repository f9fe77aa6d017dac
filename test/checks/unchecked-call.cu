// RUN: %{set-apart} && %expect %{alone} --disable all --enable unchecked-call
// RUN: %expect %{alone} --disable all --enable unchecked-call --cuda-path none
// RUN: exits 1 cuvet check %{alone} --disable all --enable unchecked-call | FileCheck %s
#include <cassert>
#include <cstdio>
#include <cstdlib>

constexpr auto up = cudaMemcpyHostToDevice;
__global__ void work() {}

void oneCall(float *device, const float *host) {
    cudaMemcpy(device, host, 64, up); // expect: unchecked-call
    // CHECK: :[[@LINE-1]]:5: warning: the status of cudaMemcpy is never looked at
}

void severalCalls(float **device, cudaStream_t *stream) {
    cudaMalloc(device, 64); // expect: unchecked-call
    cudaStreamCreate(stream);
    cudaMemsetAsync(*device, 0, 64, *stream);
    // CHECK: :[[@LINE-3]]:5: warning: the statuses of 3 CUDA calls in 'severalCalls' are never looked at
    // CHECK: :[[@LINE-3]]:5: note: nor is this cudaStreamCreate checked
}

void pins(void **host) { cudaHostAlloc(host, 64, cudaHostAllocDefault); } // expect: unchecked-call
void registersCase(void *host) { cudaHostRegister(host, 4096, 0); } // expect: unchecked-call
void replays(cudaGraphExec_t graph) { cudaGraphLaunch(graph, 0); } // expect: unchecked-call
void waits() { cudaDeviceSynchronize(); } // expect: unchecked-call

void overwritten(float **a, float **b) {
    cudaError_t status = cudaMalloc(a, 64); // expect: unchecked-call
    status = cudaMalloc(b, 64);
    if (status != cudaSuccess) exit(1);
}

static cudaError_t clear(float *device) { return cudaMemset(device, 0, 64); } // expect: unchecked-call
void droppedByTheCaller(float *device) { clear(device); }

void askedTooEarly(float *device) {
    if (cudaGetLastError() != cudaSuccess) exit(1);
    cudaMemset(device, 0, 64); // expect: unchecked-call
}

void aWaitDoesNotRepeatIt(float **device) {
    cudaMalloc(device, 64); // expect: unchecked-call
    if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
}

static void require(cudaError_t status) {
    if (status == cudaSuccess) return;
    puts(cudaGetErrorString(status));
    exit(1);
}

void lookedAt(float **device, const float *host) {
    require(cudaMalloc(device, 64));
    if (cudaMemcpy(*device, host, 64, up)) return;
    cudaError_t status = cudaMemset(*device, 0, 64);
    assert(status == cudaSuccess);
    printf("%d\n", cudaDeviceSynchronize());
}

cudaError_t returnedCase(float **device) { return cudaMalloc(device, 64); }

void storedCase(float **device, cudaError_t *status) { *status = cudaMalloc(device, 64); }

void askedAfterwards(float **device, const float *host) {
    cudaMalloc(device, 64);
    cudaMemcpy(*device, host, 64, up);
    require(cudaGetLastError());
}

void lookedAtOnOnePath(float **device, bool verbose) {
    cudaError_t status = cudaMalloc(device, 64);
    if (verbose) puts(cudaGetErrorName(status));
}

static cudaError_t reserve(float **device) { return cudaMalloc(device, 64); }
void lookedAtByTheCaller(float **device) { require(reserve(device)); }

void aLaterCallShowsTheKernelsFault(float *host, const float *device) {
    work<<<1, 1>>>();
    cudaDeviceSynchronize();
    require(cudaMemcpy(host, device, 64, cudaMemcpyDeviceToHost));
}

void checkErrorsElsewhere();
void askedOutOfSight(float **device) {
    cudaMalloc(device, 64);
    checkErrorsElsewhere();
}

void queriesTimersAndReleases(float *device, cudaEvent_t event, int *count) {
    cudaGetDeviceCount(count);
    cudaEventRecord(event);
    cudaEventSynchronize(event);
    cudaFree(device);
}
