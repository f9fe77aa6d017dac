// RUN: %expect %s --disable all --enable symbol-misuse,memcpy-size,memcpy-direction,device-pointer-on-host,uninitialized-memory
// RUN: %expect %s --disable all --enable symbol-misuse,memcpy-size,memcpy-direction,device-pointer-on-host,uninitialized-memory --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable symbol-misuse | FileCheck %s
#include <cstdio>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
__device__ int counter;
__device__ float table[32], *buffer;
__constant__ float scale, weights[8];
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

void readsDirectly() { printf("%d\n", counter); cudaDeviceSynchronize(); } // expect: symbol-misuse
// CHECK: :[[@LINE-1]]:39: error: the host reads the __device__ variable 'counter' directly
// CHECK: help: fetch it with cudaMemcpyFromSymbol

void writesDirectly() { scale = 2; cudaDeviceSynchronize(); } // expect: symbol-misuse
// CHECK: :[[@LINE-1]]:25: error: the host writes the __constant__ variable 'scale' directly

void takenForADevicePointer(float *host) {
    cudaMemcpy(weights, host, sizeof weights, up); // expect: symbol-misuse
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpy is given the host's address for the __constant__ variable 'weights'
    // CHECK: help: use cudaMemcpyToSymbol
    cudaMemcpy(host, table, sizeof table, down); // expect: symbol-misuse
}
void cleared() { cudaMemset(&counter, 0, sizeof counter); cudaDeviceSynchronize(); } // expect: symbol-misuse
void allocatedInto() { cudaMalloc(&buffer, 128); } // expect: symbol-misuse

void givenToAKernel() { fill<<<1, 32>>>(table); } // expect: symbol-misuse
// CHECK: :[[@LINE-1]]:25: error: the kernel 'fill' is given the host's address for the __device__ variable 'table'

void namedByAString(float value) { cudaMemcpyToSymbol("scale", &value, sizeof value); } // expect: symbol-misuse
// CHECK: :[[@LINE-1]]:36: error: cudaMemcpyToSymbol is given a variable's name as a string

void namedByItsAddress(int *value) { cudaMemcpyFromSymbol(value, &counter, sizeof(int)); } // expect: symbol-misuse
// CHECK: :[[@LINE-1]]:38: error: cudaMemcpyFromSymbol is given a pointer to the __device__ variable 'counter'
// CHECK: help: pass just 'counter'

void notASymbol(const float *host) {
    float *device;
    cudaMalloc(&device, 128);
    cudaMemcpyToSymbol(device, host, 128); // expect: symbol-misuse
    // CHECK: :[[@LINE-1]]:5: error: cudaMemcpyToSymbol is given 'device', which is not a __device__ or __constant__ variable
}

int ordinary;
void addressOfAHostVariable(void **address) { cudaGetSymbolAddress(address, ordinary); } // expect: symbol-misuse

void throughTheSymbolFunctions(float *host) {
    cudaMemcpyToSymbol(weights, host, sizeof weights);
    cudaMemcpyToSymbol(weights, host, sizeof weights[0], 4 * sizeof(float));
    cudaMemcpyFromSymbol(host, table, sizeof table);
    cudaMemcpyToSymbol((const void *)&scale, host, sizeof scale);
}

void throughItsDeviceAddress() {
    float *address;
    cudaGetSymbolAddress((void **)&address, table);
    cudaMemset(address, 0, sizeof table);
    fill<<<1, 32>>>(address);
}

void pointerKeptOnTheDevice() {
    float *device;
    cudaMalloc(&device, 128);
    cudaMemcpyToSymbol(buffer, &device, sizeof device);
}

__global__ void namesThemItself() { table[threadIdx.x] = scale * weights[threadIdx.x % 8]; }
void launches() { namesThemItself<<<1, 32>>>(); }

__managed__ int shared;
void managedBelongsToBoth() { shared += 1; }

__device__ const int primes[4] = {2, 3, 5, 7};
int constantsHaveAGoodCopy(int *device) {
    cudaMemcpy(device, primes, sizeof primes, up);
    return primes[2];
}

float hostScale;
__host__ __device__ float scaled(float x) {
#ifdef __CUDA_ARCH__
    return x * scale;
#else
    return x * hostScale;
#endif
}
float choosesItsSide() { return scaled(2); }

template <class T> static void upload(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof value); }
void passedOnByReference() { upload(scale, 2.0f); }

void symbolOutOfSight(const void *symbol, float value) { cudaMemcpyToSymbol(symbol, &value, sizeof value); }
