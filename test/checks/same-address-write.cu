// RUN: %expect %s --disable status,lifetime
// RUN: %expect %s --disable status,lifetime --cuda-path none
// RUN: exits 1 cuvet check %s --disable unchecked-launch | FileCheck %s
#include <cooperative_groups.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void everyThread(int *out) { *out = ID; } // expect: same-address-write
// CHECK: :[[@LINE-1]]:41: error: all 128 threads write '*out', with different values
// CHECK: note: launched here with 2 blocks of 64 threads; thread 0 writes 0, thread 1 writes 1

__global__ void everyBlock(int *out) {
    if (threadIdx.x == 0) *out += 1; // expect: same-address-write
    // CHECK: :[[@LINE-1]]:27: error: threads of different blocks read, change and write '*out'
    // CHECK: thread 0 of block 0 and thread 0 of block 1
}

__global__ void oneAxis(int *out) { out[threadIdx.x] = threadIdx.y; } // expect: same-address-write
// CHECK: :[[@LINE-1]]:37: error: threads that differ only in threadIdx.y

__global__ void histogram(const unsigned char *data, int *bins) { bins[data[ID]]++; } // expect: data-race
// CHECK: :[[@LINE-1]]:67: warning: threads whose data pick the same element
// CHECK: fall on 256 elements

__global__ void noLaunchInSight(const int *in, int *out) { out[threadIdx.x] = in[ID]; } // expect: same-address-write
// CHECK: :[[@LINE-1]]:60: warning:
// CHECK: note: the launch's shape is not known

__global__ void wrongRowLength(int *out, int width, int height) {
    int x = ID, y = blockIdx.y * blockDim.y + threadIdx.y;
    out[x * width / 4 + y] = y * width + x; // expect: same-address-write
}

__global__ void firstOfEachTile(int *out) {
    if (cg::tiled_partition<32>(cg::this_thread_block()).thread_rank() == 0) *out += 1; // expect: same-address-write
}

__global__ void throughALongLoop(unsigned *state) {
    for (int draw = 0; draw < 100000; draw++) *state = *state * 69069 + 1; // expect: same-address-write
}

__global__ void lockOfTheBlockOnly(int *total) {
    __shared__ int lock;
    if (threadIdx.x != 0) return;
    while (atomicCAS(&lock, 0, 1) != 0) {}
    *total += 1; // expect: same-address-write
    atomicExch(&lock, 0);
}

__global__ void oneValue(const int *in, int *flag) {
    if (in[ID] > 5) *flag = 1;
    flag[1] = in[0];
    flag[2] = 0;
    flag[2] = 7;
}

__global__ void takingTurns(int *out) {
    for (int turn = 0; turn < blockDim.x; turn++) {
        if (threadIdx.x == turn) out[blockIdx.x] += turn;
        __syncthreads();
    }
}

__global__ void underALock(int *lock, int *total) {
    if (threadIdx.x != 0) return;
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *total += blockIdx.x;
    __threadfence();
    atomicExch(lock, 0);
}

__global__ void searches(const int *in, int key, int *where) {
    if (in[ID] == key) where[0] = ID;
    if (in[ID] <= key && key < in[ID + 1]) where[1] = ID;
    if (ID == in[0]) where[2] += 1;
}

__global__ void permutes(const int *to, int *out) { out[to[ID]] += 1; }

__global__ void privateBins(const unsigned char *data, int *bins) {
    for (int k = 0; k < 64; k++) bins[data[ID * 64 + k] % 2 * 128 + ID]++;
}

__global__ void butterfly(const float *in, float *out) {
    float sum = in[ID];
    for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_xor_sync(~0u, sum, lanes);
    out[ID / 32] = sum;
}

__global__ void rightForSomeShape(int *out) {
    __shared__ int tile[16][16];
    tile[threadIdx.y][threadIdx.x] = threadIdx.x;
    if (threadIdx.x % 32 == 0 && threadIdx.y == 0) out[blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32] = blockIdx.x;
}

__global__ void halves(__half *sum, const __half *in) { *sum = __hadd(*sum, in[ID]); } // expect: same-address-write

__global__ void aloneOrAtomic(int *out, bool alone) {
    if (threadIdx.x == 0 && alone) *out += blockIdx.x;
}
void withAnyGrid(int *out, int blocks) { aloneOrAtomic<<<blocks, 32>>>(out, blocks == 1); }

void launchAll(const int *in, const unsigned char *data, int *out, int key) {
    int *bins, *small;
    cudaMalloc(&bins, 256 * sizeof(int));
    cudaMalloc(&small, 128 * sizeof(int));
    everyThread<<<2, 64>>>(out);
    everyBlock<<<2, 64>>>(out);
    oneAxis<<<1, dim3(8, 8)>>>(out);
    histogram<<<100, 256>>>(data, bins);
    wrongRowLength<<<dim3(64, 64), dim3(16, 16)>>>(out, 1024, 1024);
    firstOfEachTile<<<1, 64>>>(out);
    throughALongLoop<<<1, 64>>>((unsigned *)out);
    lockOfTheBlockOnly<<<2, 64>>>(out);
    oneValue<<<2, 64>>>(in, out);
    takingTurns<<<2, 64>>>(out);
    underALock<<<2, 64>>>(bins, out);
    searches<<<2, 64>>>(in, key, out);
    permutes<<<2, 64>>>(in, small);
    privateBins<<<2, 64>>>(data, bins);
    butterfly<<<2, 64>>>((const float *)in, (float *)out);
}

#include <curand_kernel.h>
__global__ void countsByChance(int *hits) {
    curandState state;
    curand_init(1, ID, 0, &state);
    const double x = curand_uniform_double(&state), y = curand_uniform_double(&state);
    if (x * x + y * y <= 1) hits[0] += 1; // expect: same-address-write
}
void throwDarts(int *hits) { countsByChance<<<2, 64>>>(hits); }
