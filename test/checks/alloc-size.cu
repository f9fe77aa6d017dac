// RUN: %expect %s --disable all --enable alloc-size,memcpy-size,out-of-bounds,uninitialized-memory,incomplete-coverage
// RUN: %expect %s --disable all --enable alloc-size,memcpy-size,out-of-bounds,uninitialized-memory,incomplete-coverage --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable alloc-size | FileCheck %s
#include <cstdlib>
#include <curand_kernel.h>
#include <vector>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
struct Point { float x, y, z; };
__global__ void fill(float *out) { out[threadIdx.x] = 1; }

void countsElements(const float *host, int n) {
    float *a, *b;
    cudaMalloc(&a, n); // expect: alloc-size
    cudaMalloc(&b, n);
    cudaMemcpy(a, host, n * sizeof(float), up);
    cudaMemcpy(b, host, n * sizeof(float), up);
    // CHECK: :[[@LINE-4]]:5: error: cudaMalloc gets too little memory: its size counts elements, not bytes
    // CHECK: :[[@LINE-3]]:5: note: the buffer has 1000 bytes, but cudaMemcpy uses it up to byte 4000 here
    // CHECK: :[[@LINE-5]]:5: note: this allocation has the same size
    // CHECK: help: multiply the number of elements by 'sizeof(float)'
}

void overrunByAKernel() {
    float *device;
    cudaMalloc(&device, 256); // expect: alloc-size
    fill<<<1, 256>>>(device);
    // CHECK: note: the buffer has 256 bytes, but the kernel 'fill' uses it up to byte 1024 here
}

void overrunByTheHost() {
    int *managed;
    cudaMallocManaged(&managed, 16); // expect: alloc-size
    for (int i = 0; i < 16; i++) managed[i] = i;
}

void sizeOfThePointer(const Point *device) {
    Point *host = (Point *)malloc(100 * sizeof(host)); // expect: alloc-size
    // CHECK: error: malloc gets too little memory: 'sizeof(host)' is 8, but each 'Point' takes 12 bytes
    cudaMemcpy(host, device, 100 * sizeof(Point), down);
}

void missingParentheses(const float *host, int n) {
    float *device;
    cudaMalloc(&device, n + 2 * sizeof(float)); // expect: alloc-size
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} 'sizeof(float)' is added to the count, or multiplies only part of it
    cudaMemcpy(device, host, (n + 2) * sizeof(float), up);
}

void narrowerNumberWithNoUseInSight(double **out, int n) {
    double *device;
    cudaMalloc(&device, n * sizeof(float)); // expect: alloc-size
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} 'sizeof(float)' is 4, but each 'double' takes 8 bytes
    *out = device;
}

void scaledInOtherWays(const float *host, int n) {
    float *a, *b, *c;
    cudaMalloc(&a, n * sizeof *a);
    cudaMalloc(&b, n * 4);
    cudaMalloc(&c, n * sizeof(int));
    cudaMemcpy(a, host, n * sizeof(float), up);
    cudaMemcpy(b, host, n * sizeof(float), up);
    cudaMemcpy(c, host, n * sizeof(float), up);
}

void countsBytes(const void *host, size_t bytes) {
    char *text;
    float *numbers, *literal;
    cudaMalloc(&text, bytes);
    cudaMalloc(&numbers, bytes);
    cudaMalloc(&literal, 1024);
    cudaMemcpy(text, host, bytes, up);
    cudaMemcpy(numbers, host, bytes, up);
    fill<<<1, 256>>>(literal);
}

void countedInMembers(const Point *host, int n) {
    Point *points;
    cudaMalloc(&points, n * 3 * sizeof(float));
    cudaMemcpy(points, host, n * sizeof(Point), up);
}

void paddedByBytes(const float *host, int n) {
    float *device;
    cudaMalloc(&device, n * sizeof(float) + 128);
    cudaMemcpy(device, host, n * sizeof(float), up);
}

void sizedByTheAllocator(int n) {
    float *host = new float[n](), *device;
    size_t pitch;
    cudaMallocPitch(&device, &pitch, n * sizeof(float), 1);
    cudaMemcpy2D(device, pitch, host, n * sizeof(float), n * sizeof(float), 1, up);
}

void hostMemoryWithNoUseInSight(double **out, int n) { *out = (double *)malloc(2 * n * sizeof(float)); }

void unrelatedInputs(const float *host, size_t bytes, int n) {
    float *device;
    cudaMalloc(&device, bytes);
    cudaMemcpy(device, host, n * sizeof(float), up);
}

__global__ void oneTooMany(float *out) { out[threadIdx.x + 1] = 1; } // expect: out-of-bounds
void shortForAnotherReason() {
    float *device;
    cudaMalloc(&device, 1024);
    oneTooMany<<<1, 256>>>(device);
}

__global__ void seed(curandState *states) { curand_init(1, threadIdx.x, 0, &states[threadIdx.x]); }
void overrunByALibrary(int argc, char **argv) {
    curandState *few, *enough;
    cudaMalloc(&few, 64 * sizeof(float)); // expect: alloc-size
    cudaMalloc(&enough, 64 * sizeof(curandState));
    seed<<<1, 64>>>(few);
    seed<<<1, 64>>>(enough);
}

void widthOfAPitchedRow(const float *host) {
    float *narrow, *wide;
    size_t pitch, row = 300 * sizeof(float);
    cudaMallocPitch(&wide, &pitch, row, 8);
    cudaMemcpy2D(wide, pitch, host, row, row, 8, cudaMemcpyHostToDevice);
    cudaMallocPitch(&narrow, &pitch, 300, 8); // expect: alloc-size
    cudaMemcpy2D(narrow, pitch, host, row, row, 8, cudaMemcpyHostToDevice);
}

void sizeOfAVector() {
    std::vector<float> host(100);
    float *device;
    cudaMalloc(&device, sizeof(host)); // expect: alloc-size
    // CHECK: 'sizeof(host)' measures the container, not its elements
    cudaMemcpy(device, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
}
