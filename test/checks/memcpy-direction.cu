// RUN: %expect %s --disable all --enable memcpy-direction,memcpy-size,uninitialized-memory
// RUN: %expect %s --disable all --enable memcpy-direction,memcpy-size,uninitialized-memory --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable memcpy-direction | FileCheck %s
#include <cstdlib>
#include <vector>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__constant__ float weights[8];
__global__ void twice(float *data) { data[threadIdx.x] *= 2; }

static float *onDevice() {
    float *p;
    cudaMalloc(&p, 8 * sizeof(float));
    return p;
}

void reversedAndSoUnwritten() {
    float host[8] = {}, *device = onDevice();
    cudaMemcpy(host, device, sizeof host, up); // expect: memcpy-direction
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy is told cudaMemcpyHostToDevice, but the destination 'host' is host memory and the source 'device' is device memory
    // CHECK: help: the destination comes first: swap the pointers, or else use cudaMemcpyDeviceToHost
    twice<<<1, 8>>>(device);
}

void hostTakenForDevice() {
    std::vector<float> host(8);
    cudaMemcpy(onDevice(), host.data(), 32, cudaMemcpyDeviceToDevice); // expect: memcpy-direction
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} but the source 'host.data()' is host memory
}

void deviceTakenForHost() {
    cudaMemcpy(onDevice(), onDevice(), 32, up); // expect: memcpy-direction
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} but the source 'onDevice()' is device memory
    // CHECK: help: use cudaMemcpyDeviceToDevice
}

void addressOfThePointer() {
    float host[8] = {}, *device = onDevice();
    cudaMemcpy(&device, host, sizeof host, up); // expect: memcpy-direction
    // CHECK: help: '&device' is where the host keeps the pointer: leave out the '&'
}

void otherMembersOfTheFamily(cudaStream_t stream, cudaArray_t array) {
    float host[8] = {};
    cudaMemcpyAsync(onDevice(), host, sizeof host, down, stream); // expect: memcpy-direction
    cudaMemcpy2D(onDevice(), 16, host, 16, 16, 2, down); // expect: memcpy-direction
    cudaMemcpyToSymbol(weights, host, sizeof host, 0, down); // expect: memcpy-direction
    cudaMemcpy2DFromArray(host, 32, array, 0, 0, 32, 1, up); // expect: memcpy-direction
}

void eachDirection() {
    float a[8] = {}, b[8], *first = onDevice(), *second = onDevice();
    cudaMemcpy(first, a, sizeof a, up);
    cudaMemcpy(second, first, sizeof a, cudaMemcpyDeviceToDevice);
    cudaMemcpy(b, second, sizeof a, down);
    cudaMemcpy(a, b, sizeof a, cudaMemcpyHostToHost);
    cudaMemcpyToSymbol(weights, first, sizeof a, 0, cudaMemcpyDeviceToDevice);
    cudaMemcpyFromSymbol(a, weights, sizeof a);
}

void leftToTheRuntime(cudaMemcpyKind kind) {
    float host[8] = {};
    cudaMemcpy(onDevice(), host, sizeof host, cudaMemcpyDefault);
    cudaMemcpy(onDevice(), host, sizeof host, kind);
}

void suitsEitherSide() {
    float *managed, *pinned, *registered = (float *)malloc(32), *device = onDevice();
    cudaMallocManaged(&managed, 32);
    cudaMallocHost(&pinned, 32);
    cudaHostRegister(registered, 32, cudaHostRegisterMapped);
    cudaMemcpy(device, managed, 32, up);
    cudaMemcpy(managed, device, 32, cudaMemcpyDeviceToDevice);
    cudaMemcpy(pinned, device, 32, cudaMemcpyDeviceToDevice);
    cudaMemcpy(registered, device, 32, cudaMemcpyDeviceToDevice);
}

void originOutOfSight(float *a, float *b) {
    cudaMemcpy(a, b, 32, up);
    cudaMemcpy(onDevice(), b, 32, cudaMemcpyDeviceToDevice);
}

extern float definedElsewhere[8];
void declaredOnly() { cudaMemcpy(onDevice(), definedElsewhere, 32, up); }

void chosenTogether(bool fromGpu) {
    float host[8] = {}, *source = fromGpu ? onDevice() : host;
    cudaMemcpy(onDevice(), source, sizeof host, fromGpu ? cudaMemcpyDeviceToDevice : up);
}

void copiesThePointerItself(float **table) {
    float *row = onDevice();
    cudaMemcpy(table, &row, sizeof row, up);
}

void fillsHostMemory() {
    int host[8], *device, *pinned;
    cudaMalloc(&device, sizeof host);
    cudaMallocHost(&pinned, sizeof host);
    cudaMemset(device, 0, sizeof host);
    cudaMemset(pinned, 0, sizeof host);
    cudaMemset(host, 0, sizeof host); // expect: memcpy-direction
    // CHECK: :[[@LINE-1]]:5: error: cudaMemset fills device memory, but 'host' is host memory
    cudaMemset(&device, 0, sizeof device); // expect: memcpy-direction
    // CHECK: help: pass the pointer itself, without '&'
}
