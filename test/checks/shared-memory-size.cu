// DEFINE: %{only} = --disable all --enable shared-memory-size,out-of-bounds,data-race
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
// RUN: exits 1 cuvet check %s %{only} --arch sm_75 | FileCheck %s --check-prefix TURING
#include <cstdio>
constexpr int KiB = 1024;

template <int Copy> __global__ void reverse(float *data) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

__global__ void twoArrays(float *data) {
    extern __shared__ float first[];
    float *second = first + blockDim.x;
    first[threadIdx.x] = second[threadIdx.x] = data[threadIdx.x];
}

__global__ void indexFromData(const int *in) {
    extern __shared__ int bins[];
    atomicAdd(&bins[in[threadIdx.x]], 1);
}

__global__ void ownArray(float *data) {
    __shared__ float own[8 * KiB];
    own[threadIdx.x] = data[threadIdx.x];
}

void tooLittle(float *data, const int *in) {
    reverse<0><<<1, 64>>>(data); // expect: shared-memory-size
    // CHECK: :[[@LINE-1]]:5: error: 'reverse{{.*}}' uses an extern __shared__ array, but this launch gives it no shared memory
    // CHECK: note: the array is used here
    reverse<0><<<1, 64, 64>>>(data); // expect: shared-memory-size
    // CHECK: gives it only 64 bytes
    // CHECK: it is written up to byte 256 here
    // CHECK: help: the launch's third argument counts bytes
    twoArrays<<<1, 64, 64 * sizeof(float)>>>(data); // expect: shared-memory-size
    // CHECK: halos and further arrays included
    indexFromData<<<1, 64>>>(in); // expect: shared-memory-size
}

template <class Kernel> static void allow(Kernel kernel, int bytes) {
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

int main() {
    float *data;
    cudaMalloc(&data, 4 * KiB);
    reverse<1><<<1, 64, 48 * KiB>>>(data);
    reverse<1><<<1, 64, 48 * KiB + 1>>>(data); // expect: shared-memory-size
    // CHECK: :[[@LINE-1]]:5: error: {{.*}} never starts: it asks for 49153 bytes of shared memory, and {{.*}} 49152
    ownArray<<<1, 64, 16 * KiB>>>(data);
    ownArray<<<1, 64, 17 * KiB>>>(data); // expect: shared-memory-size
    // CHECK: 16384 beside its own arrays
    allow(reverse<2>, 56 * KiB);
    reverse<2><<<1, 64, 56 * KiB>>>(data);
    reverse<2><<<1, 64, 60 * KiB>>>(data); // expect: shared-memory-size
    // CHECK: cudaFuncSetAttribute allowed it 57344
    reverse<3><<<1, 64, 56 * KiB>>>(data); // expect: shared-memory-size
    // CHECK: for this very kernel
    reverse<3><<<1, 64, 256 * KiB>>>(data); // expect: shared-memory-size
    // CHECK: no GPU has more than 232448
    // TURING: :[[@LINE-2]]:5: error: {{.*}} sm_75 has only 65536
    allow(reverse<4>, 64 * KiB);
    reverse<4><<<1, 64, 64 * KiB>>>(data);
    // TURING-NOT: error:
    allow(reverse<5>, 96 * KiB);
    reverse<5><<<1, 64, 96 * KiB>>>(data);
    // TURING: :[[@LINE-1]]:5: error: {{.*}} asks for 98304 bytes of shared memory, and sm_75 has only 65536
}

void inputWithoutALimit() {
    int n;
    float *data;
    scanf("%d", &n);
    cudaMalloc(&data, n * n * sizeof(float));
    reverse<6><<<1, 1, n * n * sizeof(float)>>>(data); // only a size-limit
}

// The size is right in these two, and the index is wrong.
__global__ void readsTooFar(float *data) {
    extern __shared__ float tile[];
    tile[threadIdx.x] = 1;
    __syncthreads();
    data[threadIdx.x] = tile[threadIdx.x + 1]; // expect: out-of-bounds
}

__global__ void writesBeforeTheStart() {
    extern __shared__ float tile[];
    tile[(int)threadIdx.x - 1] = 1; // expect: out-of-bounds
}

__global__ void keepsTheFew(const int *in) {
    extern __shared__ float tile[];
    if (in[threadIdx.x] > 0) tile[threadIdx.x] = 1;
}

__global__ void optional(float *data, bool isStaged) {
    extern __shared__ float tile[];
    if (isStaged) tile[threadIdx.x] = data[threadIdx.x];
}

__global__ void noLaunchInSight() {
    extern __shared__ float tile[];
    tile[threadIdx.x] = 1;
}

void enough(float *data, const int *in, bool isStaged) {
    reverse<0><<<1, 64, 64 * sizeof(float)>>>(data);
    twoArrays<<<1, 64, 2 * 64 * sizeof(float)>>>(data);
    indexFromData<<<1, 64, 10 * sizeof(int)>>>(in);
    ownArray<<<1, 64>>>(data);
    readsTooFar<<<1, 64, 64 * sizeof(float)>>>(data);
    writesBeforeTheStart<<<1, 64, 64 * sizeof(float)>>>();
    keepsTheFew<<<1, 64, 8 * sizeof(float)>>>(in); // expect: shared-memory-size
    optional<<<1, 64>>>(data, false);
    optional<<<1, 64, isStaged ? 64 * sizeof(float) : 0>>>(data, isStaged);
}

void sizedByTheBlock(float *data, int n) { reverse<0><<<1, n, n * sizeof(float)>>>(data); }
void blockOutOfSight(float *data, dim3 block) { reverse<0><<<1, block, 32 * sizeof(float)>>>(data); }
void sizeOutOfSight(float *data, size_t bytes) { reverse<0><<<1, 64, bytes>>>(data); }
void perhapsAllowedByTheCaller(float *data) { reverse<7><<<1, 64, 56 * KiB>>>(data); }

int rejectedAndChecked() {
    int n;
    float *data;
    scanf("%d", &n);
    cudaMalloc(&data, n * n * sizeof(float));
    reverse<6><<<1, 1, n * n * sizeof(float)>>>(data);
    return cudaGetLastError() != cudaSuccess;
}
