// DEFINE: %{only} = --disable all --enable warp-sync,data-race,barrier-divergence
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define T threadIdx.x
constexpr unsigned everyLane = 0xffffffff;

__device__ void lastSteps(volatile int *sums) {
    for (int half = 32; half > 0; half /= 2) sums[T] += sums[T + half]; // expect: warp-sync
    // CHECK: :[[@LINE-1]]:{{.*}} warning: lanes hand values through 'sums[T]' as if their warp ran in lockstep
    // CHECK: note: reached through this call
    // CHECK: 'volatile' does not order threads
}
__global__ void throughVolatile(int *data) {
    __shared__ int sums[64];
    sums[T] = data[T];
    __syncthreads();
    if (T < 32) lastSteps(sums);
    if (T == 0) data[0] = sums[0];
}
__global__ void withoutVolatile(int *data) {
    __shared__ int sums[64];
    sums[T] = data[T];
    __syncthreads();
    if (T < 32)
        for (int half = 32; half > 0; half /= 2) sums[T] += sums[T + half]; // expect: warp-sync
}
__global__ void maskTooNarrow(int *data) { data[T] = __shfl_sync(0xffff, data[T], 0); } // expect: warp-sync
// CHECK: :[[@LINE-1]]:54: error: __shfl_sync is given the mask 0x0000ffff, which leaves out a lane that calls it
// CHECK: thread 16 calls it as lane 16
__global__ void waitsWithoutItself() { __syncwarp(1); } // expect: warp-sync
__global__ void maskTooWide(int *data, int n) {
    if (T < n) data[T] += __shfl_down_sync(everyLane, data[T], 1); // expect: warp-sync
    // CHECK: :[[@LINE-1]]:27: warning: __shfl_down_sync is given the mask 0xffffffff, which names lanes that do not call it
    // CHECK: but lane 20 of its warp does not
}
__global__ void othersWaitAtABarrier(int *data) {
    if (T < 16) data[T] = __ballot_sync(everyLane, data[T]); // expect: warp-sync
    __syncthreads();
}
__global__ void aMissingBarrierInstead(int *data) {
    __shared__ int sums[128];
    sums[T] = data[T];
    for (int half = 64; half > 0; half /= 2)
        if (T < half) sums[T] += sums[T + half]; // expect: data-race
}

__global__ void orderedBySyncwarp(int *data) {
    __shared__ volatile int sums[64];
    sums[T] = data[T];
    __syncthreads();
    if (T >= 32) return;
    for (int half = 32; half > 0; half /= 2) {
        int other = sums[T + half];
        __syncwarp();
        sums[T] += other;
        __syncwarp();
    }
}
__global__ void wholeWarpCalls(int *data, int n) {
    int sum = T < n ? data[T] : 0;
    for (int half = 16; half > 0; half /= 2) sum += __shfl_down_sync(everyLane, sum, half);
    if (T == 0) data[n] = sum;
}
__global__ void masksThatFit(int *data, int n) {
    unsigned voted = __ballot_sync(everyLane, T < n);
    if (T < n) data[T] = __shfl_sync(voted, data[T], 0);
    if (T % 32 < 16) data[T] = __shfl_xor_sync(0xffff, data[T], 1);
    data[T] = __shfl_xor_sync(0xffffu << (T & 16), data[T], 1);
    if (T % 2) data[T] = __popc(__ballot_sync(__activemask(), 1));
    if (T < 32) data[T] = __shfl_xor_sync(everyLane, data[T], 1);
}
__global__ void aCallOnEachSide(int *data) {
    if (T % 2) data[T] = __shfl_xor_sync(everyLane, 1, 1);
    else data[T] = __shfl_xor_sync(everyLane, 2, 1);
}
__global__ void othersHaveEnded(int *data, int n) {
    if (T >= n) return;
    __syncwarp();
    data[T] = __any_sync(everyLane, data[T]) + __shfl_sync(everyLane, data[T], 0);
}
__global__ void guardedByData(const int *ofWarp, int *data) {
    if (ofWarp[T / 32]) data[T] = __shfl_xor_sync(everyLane, data[T], 1);
}
__global__ void tiles(int *data) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (T < 8) data[T] = tile.shfl_down(data[T], 1);
}
__global__ void rightForSomeShape(int *data) { data[blockIdx.x * blockDim.x + T] = __shfl_sync(0xffff, T, 0); }

void launchAll(const int *in, int *data) {
    throughVolatile<<<1, 64>>>(data);
    withoutVolatile<<<1, 64>>>(data);
    maskTooNarrow<<<1, 32>>>(data);
    waitsWithoutItself<<<1, 32>>>();
    maskTooWide<<<1, 32>>>(data, 20);
    othersWaitAtABarrier<<<1, 32>>>(data);
    aMissingBarrierInstead<<<1, 128>>>(data);
    orderedBySyncwarp<<<1, 64>>>(data);
    wholeWarpCalls<<<1, 32>>>(data, 20);
    masksThatFit<<<1, 64>>>(data, 20);
    aCallOnEachSide<<<1, 32>>>(data);
    othersHaveEnded<<<1, 32>>>(data, 20);
    guardedByData<<<1, 64>>>(in, data);
    tiles<<<1, 32>>>(data);
}

__global__ void scanInsideTheTest(int *data) {
    int sum = data[T];
    for (int distance = 1; distance < 32; distance *= 2)
        if (T >= distance) sum += __shfl_up_sync(everyLane, sum, distance); // expect: warp-sync
    data[T] = sum;
}
void launchTheScan(int *data) { scanInsideTheTest<<<1, 32>>>(data); }
