// The checks let a warp's lanes run apart, and that must change no program's results.
// REQUIRES: gpu
// RUN: env -u RECORDINGS %scenarios %s --clones
// RUN: env -u RECORDINGS %scenarios %s --clones -rdc=true
#include "Inputs/scenario.cuh"

#include <cooperative_groups.h>

#define T threadIdx.x

/// The kernel counts its wrong results. The second buffer starts unwritten, which slows its checks.
void expectRight(void (*kernel)(int *, int *, int), int grid, int block) {
    Zeros wrong(1);
    int *unset, count = 0;
    OK(cudaMalloc(&unset, 4096 * sizeof(int)));
    kernel<<<grid, block>>>(wrong, unset, 40);
    DONE();
    OK(cudaMemcpy(&count, wrong, sizeof count, cudaMemcpyDeviceToHost) || cudaFree(unset) || count);
}
#define KERNEL(name, grid, block)                                                                  \
    __global__ void name##Kernel(int *wrong, int *unset, int n);                                   \
    SCENARIO(name) { expectRight(name##Kernel, grid, block); }                                     \
    __global__ void name##Kernel(int *wrong, int *unset, int n)
#define REQUIRE(condition) if (!(condition)) atomicAdd(wrong, 1)

KERNEL(afterALoad, 1, 32) { // unchecked: as if a warp ran in step | 1 watched | status 0
    __shared__ int row[32];
    for (int round = 0; round < n; round++) {
        row[T] = round;
        __syncwarp();
        const int seen = row[T * round % 32];
        REQUIRE(__activemask() == ~0u && seen == round);
        __syncwarp();
    }
}

KERNEL(afterABranch, 1, 32) { // unchecked: as if a warp ran in step | 1 watched | status 0
    for (int round = 0; round < n; round++) {
        if ((T + round) % 3 == 0) unset[round * 32 + T] = round;
        REQUIRE(__activemask() == ~0u);
    }
}

KERNEL(theLastWarpOfASum, 1, 32) { // unchecked: as if a warp ran in step | 1 watched | status 0
    __shared__ volatile int sums[64];
    sums[T] = sums[T + 32] = n;
    __syncthreads();
    for (int half = 32; half > 0; half /= 2)
        if (T < half) sums[T] += sums[T + half]; // expect: data-race
    REQUIRE(T > 0 || sums[0] == 64 * n);
}

KERNEL(anyLanesWillDo, 1, 64) { // summary: 1 with checks compiled in | status 0
    if (T % 3) return;
    const auto group = cooperative_groups::coalesced_threads();
    unset[T] = n;
    REQUIRE(group.shfl(T, group.thread_rank()) == T);
}

/// Running sums of ever more ones, over padding whose reports hold some lanes back. It has so many
/// accesses that the checks are called, not taken in.
template <typename Meet> __device__ void sumUp(int *wrong, int n, Meet meet) {
    __shared__ int sums[512], length;
    for (int round = 0; round < n; round++) {
        const int used = 3 + 5 * round + blockIdx.x;
        if (T == 0) length = 2 << (31 - __clz(used));
        if (T < used) sums[T] = 1;
        meet();
        int step = 1;
        for (int pairs = length / 2; pairs > 0; pairs /= 2, step *= 2) {
            meet();
            if (T < pairs) sums[(2 * T + 2) * step - 1] += sums[(2 * T + 1) * step - 1]; // expect(aGroupsSync, aPlainBarrier): uninitialized-memory
        }
        step /= 2;
        for (int pairs = 2; pairs < length; pairs *= 2, step /= 2) {
            meet();
            if (T < pairs - 1) sums[(T + 1) * step + step / 2 - 1] += sums[(T + 1) * step - 1];
        }
        meet();
        REQUIRE(T >= used || sums[T] == T + 1);
#pragma unroll
        for (int k = 0; k < 50; ++k)
            if (blockIdx.x > n + k) sums[T + k] += k;
        meet();
    }
}
KERNEL(aGroupsSync, 16, 256) { sumUp(wrong, n, [] { cooperative_groups::this_thread_block().sync(); }); } // summary: status 0
KERNEL(aPlainBarrier, 16, 256) { sumUp(wrong, n, [] { __syncthreads(); }); } // summary: status 0
KERNEL(aNamedBarrier, 16, 256) { sumUp(wrong, n, [] { __barrier_sync_count(1, 256); }); } // unchecked: addresses only | status 0

KERNEL(shufflesAndSyncs, 1, 64) { // summary: a clean run
    __shared__ int row[64];
    for (int round = 0; round < n; round++) {
        if ((T + round) % 3 == 0) unset[round * 64 + T] = round;
        row[T] = round + T;
        __syncwarp();
        REQUIRE(row[T ^ (round % 32)] == round + (T ^ (round % 32)));
        REQUIRE(__shfl_xor_sync(~0u, round + T, 31) == round + (T ^ 31));
        REQUIRE(__ballot_sync(~0u, n) == ~0u);
        __syncwarp();
    }
}
