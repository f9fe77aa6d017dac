// DEFINE: %{only} = --disable all --enable data-race,same-address-write,warp-sync
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define T threadIdx.x

__global__ void noBarrier(int *out) {
    __shared__ int keys[64], values[64];
    keys[T] = values[T] = ID;
    out[ID] = keys[63 - T]; // expect: data-race
    // CHECK: :[[@LINE-1]]:15: error: 'keys[63 - T]' is read while another thread writes it
    // CHECK: help: put __syncthreads between the write and the read
    out[ID] += values[63 - T];
}
__global__ void noBarrierAtTheLoopsEnd(int *out) {
    __shared__ int tile[64];
    for (int round = 0; round < 4; round++) {
        tile[T] = round * T;
        __syncthreads();
        out[ID] += tile[63 - T]; // expect: data-race
    }
}
__global__ void inPlace(int *data) { data[ID] = data[ID + 1] + 1; } // expect: data-race
// CHECK: :[[@LINE-1]]:{{.*}} is read while a thread of another block writes it
// CHECK: help: blocks run in any order: write the results to a second buffer
__global__ void resetInTheKernel(int *sum) {
    if (ID == 0) *sum = 0; // expect: data-race
    // CHECK: '*sum' is written while a thread of another block updates it with an atomic
    __syncthreads();
    atomicAdd(sum, 1);
}
__global__ void totalReadTooSoon(int *sum, int *out) {
    atomicAdd(sum, 1);
    __syncthreads();
    out[ID] = *sum; // expect: data-race
    // CHECK: help: __syncthreads holds only the threads of one block
}
__global__ void binsClearedTooLate(const int *in) {
    __shared__ int bins[64];
    bins[T] = 0; // expect: data-race
    atomicAdd(&bins[in[ID]], 1);
    // CHECK: help: put __syncthreads between the plain store and the atomics
}

__global__ void waitsForATile(int *out) {
    __shared__ int tile[64];
    tile[T] = ID;
    cg::tiled_partition<32>(cg::this_thread_block()).sync();
    out[ID] = tile[T ^ 32]; // expect: data-race
}
__global__ void waitsForTheBlockOnly(int *data, int *out) {
    data[ID] = ID;
    cg::this_thread_block().sync();
    out[ID] = data[127 - ID]; // expect: data-race
}

__global__ void groupsThatFit(int *data, int *out) {
    __shared__ int tile[64];
    auto block = cg::this_thread_block();
    tile[T] = ID;
    cg::tiled_partition<32>(block).sync();
    int neighbour = tile[T ^ 1];
    cg::sync(block);
    data[ID] = neighbour + tile[63 - T];
    cg::this_grid().sync();
    out[ID] = data[127 - ID];
}
__global__ void reduction(const int *in, int *out) {
    __shared__ int sums[64];
    sums[T] = in[ID];
    for (int half = 32; half > 0; half /= 2) {
        __syncthreads();
        if (T < half) sums[T] += sums[T + half];
    }
    if (T == 0) out[blockIdx.x] = sums[0];
}
__global__ void lookBeforeAnAtomic(const int *in, int *best) {
    if (in[ID] > *best) atomicMax(best, in[ID]);
}
__global__ void everyoneStoresTheSame(int *out) {
    __shared__ int size;
    size = 64;
    out[ID] = size;
}
__global__ void stopsOnceFound(const int *in, int *found) {
    if (!*found && in[ID] == 7) *found = 1;
}
__global__ void relaxes(const int *weight, int *distance) {
    int offer = distance[(ID + 1) % 128] + weight[ID];
    if (offer < distance[ID]) distance[ID] = offer;
}
__global__ void waitsForAFlag(volatile int *flag) {
    if (ID == 0) *flag = 1;
    while (ID == 64 && *flag == 0) {}
}
__global__ void lastBlockSums(volatile int *parts, unsigned *ticket) {
    if (T != 0) return;
    parts[blockIdx.x] = ID;
    __threadfence();
    if (atomicInc(ticket, gridDim.x) == gridDim.x - 1) parts[2] = parts[0] + parts[1];
}
__global__ void oneOrTheOther(int *data, int *out, bool isWriting) {
    if (isWriting) data[ID] = ID;
    else out[ID] = data[127 - ID];
}
__global__ void rightForOneBlock(int *data) {
    int other = data[blockDim.x - 1 - T];
    __syncthreads();
    data[T] = other;
}

void launchAll(const int *in, int *data, int *out, bool flag) {
    noBarrier<<<2, 64>>>(out);
    noBarrierAtTheLoopsEnd<<<2, 64>>>(out);
    inPlace<<<2, 64>>>(data);
    resetInTheKernel<<<2, 64>>>(data);
    totalReadTooSoon<<<2, 64>>>(data, out);
    binsClearedTooLate<<<2, 64>>>(in);
    waitsForATile<<<2, 64>>>(out);
    waitsForTheBlockOnly<<<2, 64>>>(data, out);
    void *arguments[] = {&data, &out};
    cudaLaunchCooperativeKernel((void *)groupsThatFit, 2, 64, arguments);
    reduction<<<2, 64>>>(in, out);
    lookBeforeAnAtomic<<<2, 64>>>(in, out);
    everyoneStoresTheSame<<<2, 64>>>(out);
    stopsOnceFound<<<2, 64>>>(in, out);
    relaxes<<<2, 64>>>(in, data);
    waitsForAFlag<<<2, 64>>>(data);
    lastBlockSums<<<2, 64>>>(data, (unsigned *)out);
    oneOrTheOther<<<2, 64>>>(data, out, flag);
}

__global__ void countsThoseInRange(const int *in, int *bins) {
    int value = in[ID];
    if (value >= 0 && value < 16) bins[value]++; // expect: data-race
}
__global__ void countsItsOwnRange(const int *in, int *bins) {
    for (int i = 0; i < 8; i++)
        if (in[i] >= 2 * (int)T && in[i] < 2 * (int)T + 2) bins[in[i]]++;
}
__global__ void allStoreTheBlocksResult(int *data) {
    __shared__ int part[32];
    part[T] = data[T];
    __syncthreads();
    for (int half = 16; half > 0; half /= 2) {
        if (T < half) part[T] += part[T + half];
        __syncthreads();
    }
    data[0] = part[0];
}
void launchMore(const int *in, int *data) {
    int *bins;
    cudaMalloc(&bins, 16 * sizeof(int));
    countsThoseInRange<<<4, 64>>>(in, bins);
    countsItsOwnRange<<<1, 32>>>(in, bins);
    allStoreTheBlocksResult<<<1, 32>>>(data);
}

__global__ void shortensPaths(int *distance, int n, int k) {
    int from = blockIdx.x, to = T, via = distance[from * n + k] + distance[k * n + to];
    if (via < distance[from * n + to]) distance[from * n + to] = via;
}
void launchTheFirstRound(int *distance) { shortensPaths<<<64, 64>>>(distance, 64, 0); }
