// RUN: %expect %s --disable all --enable device-pointer-on-host,uninitialized-memory
// RUN: %expect %s --disable all --enable device-pointer-on-host,uninitialized-memory --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable device-pointer-on-host | FileCheck %s
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <thrust/device_ptr.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>

struct Matrix { float *values; int rows; };
__constant__ float scale;
__device__ float total;
__global__ void twice(float *data) { data[threadIdx.x] *= 2; }

template <class T> static T *onDevice(size_t count) {
    T *p;
    cudaMalloc(&p, count * sizeof(T));
    return p;
}

void reads() {
    float *device = onDevice<float>(8);
    cudaMemset(device, 0, 8 * sizeof(float));
    printf("%f\n", device[0]); // expect: device-pointer-on-host
    // CHECK: :[[@LINE-1]]:20: error: the host reads 'device[0]', which is in device memory
    // CHECK: help: copy the data into a host buffer
    printf("%f\n", device[1]); // Each buffer is reported once.
}

void writesAndSoLeavesItUnwritten() {
    float *device = onDevice<float>(8);
    for (int i = 0; i < 8; i++) device[i] = i; // expect: device-pointer-on-host
    // CHECK: :[[@LINE-1]]:33: error: the host writes 'device[i]'
    // CHECK: help: prepare the data in a host buffer
    twice<<<1, 8>>>(device);
}

void throughALibrary(const float *host, FILE *file) {
    memcpy(onDevice<float>(8), host, 8 * sizeof(float)); // expect: device-pointer-on-host
    // CHECK: :[[@LINE-1]]:5: error: memcpy runs on the host, but writes device memory here
    fwrite(onDevice<float>(8), sizeof(float), 8, file); // expect: device-pointer-on-host
    std::fill_n(onDevice<int>(8), 8, 1); // expect: device-pointer-on-host
}

void allocatesIntoADeviceStruct() {
    cudaMalloc(&onDevice<Matrix>(1)->values, 64); // expect: device-pointer-on-host
    // CHECK: :[[@LINE-1]]:5: error: cudaMalloc runs on the host, but writes device memory here
    // CHECK: help: allocate into a pointer variable on the host
}

void addressOfASymbol() {
    float *address;
    cudaGetSymbolAddress((void **)&address, scale);
    *address = 2; // expect: device-pointer-on-host
}

void sharedWithTheHost() {
    float *managed, *pinned;
    cudaMallocManaged(&managed, 8 * sizeof(float));
    cudaMallocHost(&pinned, 8 * sizeof(float));
    managed[0] = pinned[0] = 1;
    memset(managed, 0, 8 * sizeof(float));
}

size_t onlyComputesAddresses(const float *host) {
    float *device = onDevice<float>(8);
    cudaMemcpy(&device[4], host, 4 * sizeof *device, cudaMemcpyHostToDevice);
    printf("%p\n", (void *)device);
    return &device[7] - device;
}

void hostTablesOfDevicePointers() {
    float *rows[2] = {onDevice<float>(8), onDevice<float>(8)};
    std::swap(rows[0], rows[1]);
    Matrix staged{rows[0], 1}, *device = onDevice<Matrix>(1);
    cudaMemcpy(device, &staged, sizeof staged, cudaMemcpyHostToDevice);
    cudaMemcpy(&device->values, &rows[1], sizeof(float *), cudaMemcpyHostToDevice);
}

void chosenByAFlag(bool useGpu) {
    float host[8], *data = useGpu ? onDevice<float>(8) : host;
    if (useGpu) cudaMemset(data, 0, sizeof host);
    else data[0] = 0;
}

void pointedElsewhere() {
    float host[8], *data = onDevice<float>(8);
    cudaFree(data);
    data = host;
    data[0] = 1;
}

float originOutOfSight(const float *data) { return data[0]; }

void leftToSymbolMisuse() { total = 0; }

void givenToThrust() {
    int *keys;
    cudaMalloc(&keys, 32 * sizeof(int));
    cudaMemset(keys, 0, 32 * sizeof(int));
    thrust::sort(thrust::device, keys, keys + 32);
    thrust::sort(thrust::device_pointer_cast(keys), thrust::device_pointer_cast(keys + 32));
    thrust::sort(keys, keys + 32); // expect: device-pointer-on-host
}
