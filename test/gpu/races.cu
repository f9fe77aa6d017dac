// REQUIRES: gpu
// RUN: %scenarios %s && env -u RECORDINGS %scenarios %s --clones
// RUN: env -u RECORDINGS %scenarios %s -G
#include "Inputs/scenario.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;

#define KERNEL(name, grid, block)                                                                  \
    __global__ void name##Kernel(int *a, int *b, int n);                                           \
    SCENARIO(name) { Zeros a(1 << 16), b(1 << 16); name##Kernel<<<grid, block>>>(a, b, 8); DONE(); } \
    __global__ void name##Kernel(int *a, int *b, int n)
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(oneAddress, 4, 12) { *a = I; } // expect: same-address-write | with different values
KERNEL(oneAddressInOneWarp, 1, 2) { *a = T; } // expect: same-address-write | byte 0 of a buffer of 262144 bytes
KERNEL(noBlockOffset, 2, 64) { a[T] = I; } // expect: same-address-write | of block 1
KERNEL(lostCounts, 1, 32) { if (T < n) *a += 1; } // expect: same-address-write | updates are lost
KERNEL(lostVolatileCounts, 4, 32) { *(volatile int *)a += 1; } // expect: same-address-write
KERNEL(lostAfterUnrelatedAtomic, 1, 64) { atomicAdd(b, 1); *a += T; } // expect: same-address-write
KERNEL(oneByte, 1, 8) { ((char *)a)[T / 2] = T; } // expect: same-address-write
KERNEL(ownBytes, 2, 64) { char *p = (char *)a; p[I] += I; ((short *)b)[I] = p[I]; }
KERNEL(sameFlag, 8, 64) { if (b[I] == 0) *a = 1; }
KERNEL(sameValueForARow, 8, 64) { a[blockIdx.x] = blockIdx.x + n; }
KERNEL(testThenMark, 8, 64) { for (int k = 0; k < n; k++) if (!a[(I + k) % 50]) a[(I + k) % 50] = 1; }
KERNEL(markAfterOtherWork, 8, 64) { int v = b[I] + I % 50; if (!a[v]) { b[1000 + I] = b[2000 + I] + 1; a[v] = 1; } }
KERNEL(unchangedValue, 8, 64) { a[I] = min(a[I], a[(I + 100) % 512] + n); } // needs-gpu: the patches do not see this race
// clones-find-1: data-race
KERNEL(sharedScalar, 2, 64) {
    __shared__ int held;
    held = T; // expect: same-address-write | shared memory
    __syncthreads();
    a[I] = held;
}

KERNEL(everyoneSetsTheSame, 2, 256) {
    __shared__ volatile int base;
    base = blockIdx.x * n + 1;
    a[I] = base;
}

KERNEL(firstBarrierMissing, 2, 128) {
    __shared__ int tile[128];
    tile[T] = I;
    a[I] = tile[127 - T]; // expect: data-race | writes it here
}

KERNEL(secondBarrierMissing, 2, 128) {
    __shared__ int tile[128];
    for (int round = 0; round < n; round++) {
        tile[T] = I + round;
        __syncthreads();
        a[I] += tile[127 - T]; // expect: data-race
    }
}

KERNEL(scanInPlace, 1, 32) {
    __shared__ int tile[33];
    tile[T + 1] = tile[0] = 1;
    __syncthreads();
    tile[T + 1] += tile[T]; // expect: data-race | __syncwarp
    __syncthreads();
    a[T] = tile[T];
}

KERNEL(bothBarriers, 40, 100) {
    __shared__ int4 tile[100];
    for (int round = 0; round < n; round++) {
        tile[T] = {(int)I, round, 0, 0};
        __syncthreads();
        a[I] += tile[99 - T].x;
        if (__syncthreads_or(round > n)) return;
    }
}

KERNEL(globalWithinBlock, 4, 128) { a[I] = I; __syncthreads(); b[I] = a[I ^ 127]; }
KERNEL(barrierIsNotForTheGrid, 4, 128) { a[I] = I + 1; __syncthreads(); b[I] = a[I ^ 128]; } // expect: data-race | binds only one

KERNEL(warpSynced, 2, 64) {
    __shared__ int sums[64];
    sums[T] = T;
    for (int step = 16; step > 0; step /= 2) {
        __syncwarp();
        if (T % 32 < step) sums[T] += sums[T + step];
    }
    if (T % 32 == 0) a[I] = sums[T];
}

KERNEL(lockstepWithEqualValues, 1, 32) {
    __shared__ int sums[32];
    sums[T] = n;
    __syncwarp();
    if (T < 16) sums[T] += sums[T + 16];
    if (T < 8) sums[T] += sums[T + 8]; // expect: data-race
    __syncwarp();
    a[T] = sums[T];
}

KERNEL(sharedStopFlag, 2, 128) {
    __shared__ volatile bool isFound;
    if (T == 0) isFound = false;
    __syncthreads();
    for (int k = T; k < 1000 * n && !isFound; k += 128)
        if (a[k] + k == 700) isFound = true;
}

KERNEL(warpSyncIsNotForTheBlock, 1, 64) {
    __shared__ int tile[64];
    tile[T] = T;
    __syncwarp();
    a[T] = tile[63 - T]; // expect: data-race
}

KERNEL(tilesOfEight, 2, 64) {
    __shared__ int tile[64];
    auto eight = cg::tiled_partition<8>(cg::this_thread_block());
    for (int round = 0; round < n + T / 8 * 9; round++) {
        tile[T] = round;
        eight.sync();
        a[I] += tile[T ^ 7] + cg::reduce(eight, round, cg::plus<int>());
        eight.sync();
    }
}

KERNEL(divergedShuffle, 2, 64) {
    int value = T;
    if (T % 2) value = __shfl_xor_sync(~0U, value + a[T], 1);
    else for (int k = 0; k <= b[T]; k++) value = __shfl_xor_sync(~0U, value, 1);
    a[100 + I] = value;
}

KERNEL(resetInsideTheKernel, 50, 64) {
    if (I == 0) *a = 0; // expect: data-race | atomically updates
    __syncthreads();
    atomicMax(a, I);
}

KERNEL(histogram, 8, 128) {
    __shared__ float bins[16];
    if (T < 16) bins[T] = 0;
    __syncthreads();
    for (int k = 0; k < n; k++) atomicAdd(&bins[(T + k) % 16], 1.0f);
    __syncthreads();
    if (T < 16) atomicAdd(a + T, bins[T]);
}

KERNEL(histogramReadEarly, 1, 256) {
    __shared__ int bins[16];
    if (T < 16) bins[T] = 0;
    __syncthreads();
    atomicAdd(&bins[T % 16], n);
    if (T < 16) a[T] = bins[T]; // expect: data-race
}

KERNEL(pollsSharedCounter, 2, 128) {
    __shared__ volatile int done;
    if (T == 0) done = 0;
    __syncthreads();
    while (done < 100 * n) atomicAdd((int *)&done, 1);
}

KERNEL(compareAndSwapLoop, 8, 64) {
    int old = *a, assumed;
    do old = atomicCAS(a, assumed = old, old + 3); while (old != assumed);
    if (I > *b) atomicMax(b, I);
}

KERNEL(appendByTicket, 8, 64) { b[atomicAdd(a, 1)] = I; }

KERNEL(lastBlockSums, 200, 64) {
    __shared__ bool isLast;
    b[I] = I;
    __threadfence();
    __syncthreads();
    if (T == 0) isLast = atomicAdd(a, 1) == gridDim.x - 1;
    __syncthreads();
    for (int k = T; isLast && k < 200 * 64; k += 64) a[1 + T] += b[k];
    if (isLast && T == 0) *a = 0; // needs-gpu: the patches do not miss the reader's fence
} // clones-find-2: data-race

KERNEL(underALock, 16, 32) {
    while (atomicCAS(a, 0, 1) != 0) {}
    __threadfence();
    *b += I;
    __threadfence();
    atomicExch(a, 0);
}

KERNEL(handedOverByFlag, 2, 1) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*a);
    if (I == 0) { *b = 7; ready.store(1, cuda::memory_order_release); return; }
    while (!ready.load(cuda::memory_order_acquire)) {}
    b[1] = *b;
} // may-skip: fences and flags

KERNEL(asynchronousCopy, 2, 64) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(tile + T, b + I, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    a[I] = tile[63 - T];
} // may-skip: does not follow

KERNEL(thousandsOfBarriers, 1, 64) {
    __shared__ int tile[64];
    for (int round = 0; round < 100 * n; round++) {
        tile[T] = round;
        __syncthreads();
        a[T] += tile[63 - T];
        __syncthreads();
    }
} // may-skip: 1023 barriers

__global__ void acrossTheGrid(int *a, int *b) { a[I] = I; cg::this_grid().sync(); b[I] = a[I ^ 128]; }
SCENARIO(gridSync) {
    Zeros a(512), b(512);
    void *arguments[] = {&a.data, &b.data};
    OK(cudaLaunchCooperativeKernel((void *)acrossTheGrid, 4, 128, arguments));
    DONE();
}

__global__ void farApart(int *a) { a[I * 4096] += 1; }
SCENARIO(shadowTooSmall) { Zeros a(1 << 20); farApart<<<1, 256>>>(a); DONE(); } // options: --shadow-memory 4
// unchecked: only in part
// needs-gpu: its shadow memory
