// RUN: %python %S/fixed.py %s %t
#include <stdlib.h>
#define SUM 60 + 4
#define COUNT 64

__global__ void twice(float *p) { p[threadIdx.x] *= 2; }
void run(float *p) {
    twice<<<1, 64>>>(p);
    if (cudaGetLastError()) abort();
}

#define WAIT() cudaThreadSynchronize()
void removed() {
    cudaThreadSynchronize(); // becomes: cudaDeviceSynchronize();
    if (cudaThreadSynchronize()) cudaThreadExit(); // becomes: if (cudaDeviceSynchronize()) cudaDeviceReset();
#ifdef __clang__ // What must stay is what nvcc no longer compiles.
    WAIT();
    cudaThreadExit(); // NOLINT
#endif
}

void directions() {
    float host[64] = {}, *device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToHost); // becomes: cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    run(device);
    cudaMemcpy(host, device, sizeof host, cudaMemcpyHostToDevice); // becomes: cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
}

void pointersMayBeSwapped() {
    float host[64] = {}, *first, *second;
    cudaMalloc(&first, sizeof host);
    cudaMalloc(&second, sizeof host);
    cudaMemcpy(host, first, sizeof host, cudaMemcpyHostToDevice);
    cudaMemset(second, 0, sizeof host);
    run(second);
    cudaMemcpy(second, host, sizeof host, cudaMemcpyDeviceToHost);
}

static void copy(float *to, float *from) { cudaMemcpy(to, from, 256, cudaMemcpyDeviceToDevice); }
void aHelperThatOthersNeed(float *other) {
    float host[64] = {}, *device;
    cudaMalloc(&device, sizeof host);
    copy(device, host);
    copy(device, other);
}

void sizes() {
    float *host = (float *)calloc(64, sizeof(float)), *device;
    cudaMalloc(reinterpret_cast<void **>(&device), COUNT); // becomes: cudaMalloc(reinterpret_cast<void **>(&device), COUNT * sizeof(float));
    cudaMemcpy(device, host, SUM, cudaMemcpyHostToDevice); // becomes: cudaMemcpy(device, host, (SUM) * sizeof(float), cudaMemcpyHostToDevice);
    run(device);
    cudaMemcpy(host, device, 1 << 6, cudaMemcpyDeviceToHost); // becomes: cudaMemcpy(host, device, (1 << 6) * sizeof(float), cudaMemcpyDeviceToHost);
}

template <typename T> void ofAnyType() {
    T host[64] = {}, *device;
    cudaMalloc(&device, sizeof host);
    cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice); // stays
    cudaMemcpy(device, host, sizeof host, cudaMemcpyDeviceToDevice); // stays
}
void instantiate() { ofAnyType<float>(); }

typedef double real;
__global__ void halve(real *p) { p[threadIdx.x] /= 2; }
void ofATypeThatMayChange() {
    real *host = (real *)malloc(64), *device; // becomes: real *host = (real *)malloc(64 * sizeof(real)), *device;
    for (int i = 0; i < 64; i++) host[i] = i;
    cudaMalloc((void **)&device, 64); // becomes: cudaMalloc((void **)&device, 64 * sizeof(*device));
    cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice); // becomes: cudaMemcpy(device, host, 64 * sizeof(*device), cudaMemcpyHostToDevice);
    halve<<<1, 64>>>(device);
    if (cudaGetLastError()) abort();
}

void forOldToolkits() {
#if CUDART_VERSION < 4000 || defined(__clang__)
    cudaThreadSynchronize(); // stays
#endif
}

void differsByConfiguration() {
    float host[64] = {}, *buffer = host, *device;
    cudaMalloc(&device, sizeof host);
#ifdef ON_DEVICE
    cudaMalloc(&buffer, sizeof host);
#endif
    cudaMemcpy(device, buffer, sizeof host, cudaMemcpyDeviceToDevice); // stays
}

void throughAnUntypedPointer() {
    real host[64] = {};
    void *raw;
    cudaMalloc(&raw, sizeof host);
    cudaMemcpy(raw, host, 64, cudaMemcpyHostToDevice); // stays
}
