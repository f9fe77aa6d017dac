// RUN: %expect %s --disable all --enable uninitialized-memory,data-race,out-of-bounds
// RUN: %expect %s --disable all --enable uninitialized-memory,data-race,out-of-bounds --cuda-path none
// RUN: exits 1 cuvet check %s --disable all --enable uninitialized-memory | FileCheck %s
#include <cstdio>
#include <cstdlib>

constexpr auto up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
static int *onDevice(size_t count = 32) {
    int *p;
    cudaMalloc(&p, count * sizeof(int));
    return p;
}
__global__ void fill(int *out) { out[threadIdx.x] = 1; }

__global__ void accumulate(int *sums) { sums[threadIdx.x] += 1; } // expect: uninitialized-memory
// CHECK: :[[@LINE-1]]:41: error: 'sums[threadIdx.x]' reads memory that nothing has written
// CHECK: help: new memory holds leftovers, not zeros
__global__ void count(int *total) { atomicAdd(total, 1); } // expect: uninitialized-memory
// CHECK: :[[@LINE-1]]:37: error: this atomic builds on {{.*}}, which was never given a starting value
__global__ void twice(int *data) { data[threadIdx.x] *= 2; } // expect: uninitialized-memory
// CHECK: note: this copy fills it from memory that was not written either
void neverFilled() {
    int *sums = onDevice(), *total = onDevice(1), *data = onDevice();
    accumulate<<<1, 32>>>(sums);
    count<<<1, 32>>>(total);
    cudaMemcpy(data, malloc(128), 128, up);
    twice<<<1, 32>>>(data);
}

__global__ void halfATile(int *out) {
    __shared__ int tile[32];
    if (threadIdx.x < 16) tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[31 - threadIdx.x]; // expect: uninitialized-memory
    // CHECK: :[[@LINE-1]]:24: warning: 'tile[31 - threadIdx.x]' reads shared memory that nothing has written
}
__global__ void sumWithoutAStart(int *out) {
    int sum;
    for (int i = 0; i < 4; i++) sum += i;
    out[threadIdx.x] = sum; // expect: uninitialized-memory
    // CHECK: warning: the variable 'sum' is used before it is given a value
}
void insideKernels() {
    halfATile<<<1, 32>>>(onDevice());
    sumWithoutAStart<<<1, 32>>>(onDevice());
}

int readBack() {
    int host[32], *device = onDevice(), *managed;
    fill<<<1, 16>>>(device);
    cudaMemcpy(host, device, sizeof host, down);
    printf("%d\n", host[20]); // expect: uninitialized-memory
    // CHECK: :[[@LINE-1]]:20: warning: the host reads 'host[20]', which no kernel or copy has written
    // CHECK: note: byte 80 of this allocation is never written
    cudaMallocManaged(&managed, 128);
    return managed[0]; // expect: uninitialized-memory
}

__global__ void increment(int *data) { data[threadIdx.x] += 1; }
void fillElsewhere(int *device);
void filledFirst(const int *host) {
    int *cleared = onDevice(), *copied = onDevice(), *computed = onDevice(), *unseen = onDevice();
    cudaMemset(cleared, 0, 128);
    cudaMemcpy(copied, host, 128, up);
    fill<<<1, 32>>>(computed);
    fillElsewhere(unseen);
    for (int *data : {cleared, copied, computed, unseen}) increment<<<1, 32>>>(data);
}

__device__ int startsAtZero;
__global__ void countsInAVariable() { atomicAdd(&startsAtZero, 1); }
__global__ void loadedButNotUsed(const int *in, int *out) {
    int value = in[threadIdx.x];
    if (threadIdx.x < 16) out[threadIdx.x] = value;
}
__global__ void scattered(const int *to, int *out) {
    __shared__ int tile[32];
    tile[to[threadIdx.x]] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x];
}
__global__ void leftToDataRace(int *out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[63 - threadIdx.x]; // expect: data-race
}
__global__ void leftToOutOfBounds(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x + 1]; } // expect: out-of-bounds
void otherKernels(const int *permutation) {
    int *half = onDevice(), *whole = onDevice();
    fill<<<1, 16>>>(half);
    fill<<<1, 32>>>(whole);
    countsInAVariable<<<1, 32>>>();
    loadedButNotUsed<<<1, 32>>>(half, onDevice());
    scattered<<<1, 32>>>(permutation, onDevice());
    leftToDataRace<<<1, 64>>>(onDevice(64));
    leftToOutOfBounds<<<1, 32>>>(whole, onDevice());
}

__global__ void rightForSomeShape(int *out) {
    __shared__ int tile[256];
    tile[threadIdx.x] = 1;
    __syncthreads();
    out[blockIdx.x * 256 + threadIdx.x] = tile[255 - threadIdx.x];
}

void readsOnlyWhatWasWritten(const int *used) {
    int host[32], *device = onDevice();
    fill<<<1, 16>>>(device);
    cudaMemcpy(host, device, sizeof host, down);
    printf("%d\n", host[15]);
    for (int i = 0; i < 32; i++)
        if (used[i]) printf("%d\n", host[i]);
}

__global__ void sumsInAnArray(const int *in, int *out) {
    int sums[4];
    for (int k = 0; k < 4; k++) sums[k] += in[k];
    out[threadIdx.x] = sums[0] + sums[3]; // expect: uninitialized-memory
}
__global__ void fillsItsArraysFirst(const int *in, int *out, int count) {
    int few[4], many[5000], some[8], zeros[4] = {}, picked[4];
    for (int k = 0; k < 4; k++) few[k] = in[k];
    for (int k = 0; k < 5000; k++) many[k] = in[k];
    for (int k = 0; k < count; k++) some[k] = in[k];
    picked[in[0]] = 1;
    int sum = few[in[1]] + many[4999] + zeros[3] + picked[in[0]];
    for (int k = 0; k < count; k++) sum += some[k];
    out[threadIdx.x] = sum;
}
__global__ void clearsSomeBins(const int *in, int *out) {
    __shared__ int bins[64];
    bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&bins[in[threadIdx.x]], 1);
    __syncthreads();
    for (int k = threadIdx.x; k < 64; k += 32) out[k] = bins[k]; // expect: uninitialized-memory
}
__global__ void clearsAllBins(const int *in, int *out) {
    __shared__ int bins[64];
    for (int k = threadIdx.x; k < 64; k += 32) bins[k] = 0;
    __syncthreads();
    atomicAdd(&bins[in[threadIdx.x]], 1);
    __syncthreads();
    for (int k = threadIdx.x; k < 64; k += 32) out[k] = bins[k];
}
void arraysAndBins(const int *in, int *out, int count) {
    sumsInAnArray<<<1, 32>>>(in, out);
    fillsItsArraysFirst<<<1, 32>>>(in, out, count);
    clearsSomeBins<<<1, 32>>>(in, out);
    clearsAllBins<<<1, 32>>>(in, out);
}

__global__ void countsDown(int *left) { --*left; }
void filledBeforeTheGraphRuns(cudaStream_t stream, cudaGraph_t *graph) {
    int *left = onDevice(1);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    countsDown<<<1, 1, 0, stream>>>(left);
    cudaStreamEndCapture(stream, graph);
    cudaMemset(left, 0, sizeof(int));
}

__global__ void readsPastItsArray(int *out) {
    int own[2];
    own[0] = own[1] = 1;
    for (int k = 0; k <= 2; k++) out[threadIdx.x] += own[k]; // expect: out-of-bounds
}
__global__ void aSlotForEachWarp(int *out) {
    __shared__ int part[32];
    if (threadIdx.x % 32 == 0) part[threadIdx.x / 32] = 1;
    __syncthreads();
    if (threadIdx.x < 32) atomicAdd(out, part[threadIdx.x]); // expect: uninitialized-memory
}
void withAnyGrid(int *out, int blocks) {
    readsPastItsArray<<<1, 32>>>(out);
    aSlotForEachWarp<<<blocks, 256>>>(out);
}

__global__ void fillsByColumns(const float *in, float *out) {
    float m[8][8], b[8];
    for (int j = 0; j < 8; j++) {
        int first = -1;
        for (int i = 0; i < 8; i++) {
            b[i] = in[i * 8 + j];
            if (first != -1)
                for (int k = first; k < i; k++) b[i] -= b[k];
            else if (b[i] != 0) first = i;
        }
        for (int i = 0; i < 8; i++) m[i][j] = b[i];
    }
    for (int j = 0; j < 8; j++) {
        float sum = 0;
        for (int i = 0; i < 8; i++) sum += m[j][i];
        out[threadIdx.x * 8 + j] = sum;
    }
}
void nestedLoopsOfOneLength(const float *in, float *out) { fillsByColumns<<<1, 32>>>(in, out); }
