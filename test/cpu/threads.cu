// What only the CPU device sees of a kernel's threads: meetings, fences, scopes and waits without end.
// RUN: %scenarios --cpu %s
#include "../gpu/Inputs/scenario.cuh"

#include <cuda_pipeline.h>

#define KERNEL(name, grid, block)                                                                  \
    __global__ void name##Kernel(int *a, int *b, int n);                                           \
    SCENARIO(name) { Zeros a(1 << 16), b(1 << 16); name##Kernel<<<grid, block>>>(a, b, 8); DONE(); } \
    __global__ void name##Kernel(int *a, int *b, int n)
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(twoBarriers, 1, 64) {
    if (T < 32)
        __syncthreads(); // expect: barrier-divergence | thread 0 waits at this barrier while thread 32 waits at another
    else
        __syncthreads();
}

KERNEL(leavesBeforeTheBarrier, 1, 64) { if (T >= 40) return; a[T] = T; __syncthreads(); b[T] = a[39 - T]; }

KERNEL(maskNamesWaitingLanes, 1, 32) {
    if (T < 16) a[T] = __shfl_down_sync(~0U, T, 1); // expect: warp-sync | waits for thread 16
    __syncthreads();
}

KERNEL(maskLeavesOutTheCaller, 1, 32) { a[T] = __ballot_sync(0xffff, 1); } // expect: warp-sync | leaves it out

KERNEL(warpFunctions, 2, dim3(8, 5)) {
    const int rank = T + 8 * threadIdx.y, lane = rank % 32;
    const unsigned all = rank < 32 ? ~0U : 0xff;
    assert(__activemask() == all);
    assert(__shfl_sync(all, rank, 11, 8) == rank / 8 * 8 + 3);
    assert(__shfl_up_sync(all, rank * 0.5, 3, 8) == (T < 3 ? rank : rank - 3) * 0.5);
    assert(__shfl_down_sync(all, rank, 3, 8) == (T > 4 ? rank : rank + 3));
    assert(__shfl_xor_sync(all, rank, 5) == (rank ^ 5));
    assert(__ballot_sync(all, lane % 2) == (all & 0xaaaaaaaa));
    assert(__match_any_sync(all, lane / 4) == 15U << lane / 4 * 4);
    assert(__reduce_add_sync(all, lane) == (rank < 32 ? 496 : 28));
    assert(__syncthreads_count(T == 0) == 5 && __syncthreads_or(rank == 39) && !__syncthreads_and(rank));
    if (lane % 4 == 1) assert(__activemask() == (all & 0x22222222));
}

KERNEL(partOfAWarpSynced, 1, 32) {
    __shared__ int tile[32];
    tile[T] = T;
    __syncwarp(T < 16 ? 0xffff : 0xffff0000);
    a[T] = tile[T ^ 8];
    b[T] = tile[T ^ 16]; // expect: data-race | 'tile' in shared memory
}

KERNEL(lockstepStillAddsUp, 1, 32) {
    __shared__ volatile int sums[64];
    sums[T] = T, sums[T + 32] = 0;
    __syncthreads();
    for (int step = 16; step > 0; step /= 2) sums[T] += sums[T + step]; // expect: data-race | exited with status 0
    assert(T != 0 || sums[0] == 496);
}

KERNEL(raceThatChangesNothing, 1, 64) {
    __shared__ int tile[64];
    tile[T] = 0;
    __syncthreads();
    a[T] = tile[63 - T]; // expect: data-race
    tile[T] = b[T];
}

KERNEL(oneThreadPassesTheTest, 1, 64) {
    __shared__ int best;
    if (T == 0) best = 0;
    __syncthreads();
    if (best + 1 == (T == 40)) atomicMax(&best, 1);
}

KERNEL(flagWithBothFences, 2, 64) {
    if (blockIdx.x == 1) b[T] = T, __syncthreads();
    if (I == 64) __threadfence(), atomicExch(a, 1);
    if (blockIdx.x == 1) return;
    if (T == 0) { while (atomicAdd(a, 0) == 0) {} __threadfence(); }
    __syncthreads();
    assert(b[T] == T);
}

KERNEL(flagWithoutTheReadersFence, 2, 1) {
    if (I == 0) { *b = 1; __threadfence(); atomicExch(a, 1); return; }
    while (atomicAdd(a, 0) == 0) {}
    a[1] = *b; // expect: data-race
}

KERNEL(fenceOfTheBlockOnly, 2, 1) {
    if (I == 0) { *b = 1; __threadfence_block(); atomicExch(a, 1); return; }
    while (atomicAdd(a, 0) == 0) {}
    __threadfence();
    a[1] = *b; // expect: data-race
}

KERNEL(writtenAfterTheFence, 2, 1) {
    if (I == 0) { __threadfence(); *b = 1; *(volatile int *)a = 1; return; }
    while (*(volatile int *)a == 0) {}
    a[1] = *(volatile int *)b + b[0]; // expect: data-race
}

KERNEL(lastTicketSumsAndResets, 20, 64) {
    __shared__ bool isLast;
    b[I] = 1;
    __threadfence();
    __syncthreads();
    if (T == 0) isLast = atomicAdd(a, 1) == gridDim.x - 1;
    __syncthreads();
    __threadfence();
    for (int k = T; isLast && k < 20 * 64; k += 64) a[1 + T] += b[k];
    if (isLast && T == 0) *a = 0;
}

KERNEL(volatileDataWithoutTheWritersFence, 2, 1) {
    if (I == 0) { *(volatile int *)b = 1; atomicExch(a, 1); return; }
    while (atomicAdd(a, 0) == 0) {}
    __threadfence();
    a[1] = *(volatile int *)b; // expect: data-race
}

KERNEL(lockWithoutFences, 4, 1) {
    while (atomicCAS(a, 0, 1) != 0) {}
    *b += 1; // expect: same-address-write
    atomicExch(a, 0);
}

KERNEL(atomicOfTheBlockOnly, 2, 32) { atomicAdd_block(a, 1); } // expect: data-race | atomically updates

KERNEL(chainOfBlocks, 300, 32) {
    const int next = blockIdx.x + 1;
    if (T != 0) return;
    while (next < gridDim.x && atomicAdd(a + next, 0) == 0) {}
    __threadfence();
    b[blockIdx.x] = b[next] + 1;
    __threadfence();
    atomicExch(a + blockIdx.x, 1);
    assert(b[blockIdx.x] == gridDim.x - blockIdx.x);
}

KERNEL(tooManyBlocksToMeet, 300, 1024) {
    if (T == 0) {
        atomicAdd(a, 1);
        while (atomicAdd(a, 0) < gridDim.x) {} // expect: deadlock | 36 blocks cannot start | waits at this barrier
    }
    __syncthreads();
}

KERNEL(lockNeverReleased, 1, 4) { while (atomicCAS(a, 0, 1) != 0) {} } // expect: deadlock | thread 1 (and 2 more)

KERNEL(waitsOnAPlainVariable, 1, 64) {
    if (T == 32) *a = 1;
    while (*a == 0) {} // expect: deadlock | plain variable
}

KERNEL(countsWhileItWaits, 2, 1) { while (I == 1 && !*(volatile int *)a) ++*b; } // options: --timeout 1
// refused: with 1 of 2 blocks done; thread 0 of block 1 was in a loop at threads.cu

KERNEL(readsBeforeItsOwnCopy, 1, 32) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(tile + T, b + T, 4);
    __pipeline_commit();
    __syncthreads();
    a[T] = tile[T]; // expect: data-race
}

__device__ void spread(int *row, int count) { for (int k = 0; k < count; k++) row[k] = k; } // expect(intoTheNextArray): out-of-bounds | byte 32 of 'first' in shared memory, which has only 32
KERNEL(intoTheNextArray, 1, 1) { __shared__ int first[8], second[8]; spread(first, n + 1); spread(second, n); }

KERNEL(alongTheRows, 1, 64) { __shared__ int tile[8][8]; tile[0][T] = T; __syncthreads(); a[T] = tile[T / 8][T % 8]; }

KERNEL(pastALocalArray, 1, 2) {
    int own[7] = {};
    for (int k = 0; k < n; k++) a[T] += own[k]; // expect: out-of-bounds | uses element 7 of an array of 7
}

// The launches from here on are large enough for several processors.
KERNEL(lateRaceBetweenBlocks, 250, 256) {
    a[I] += 1;
    assert(a[I] == 1);
    if (I == 50000 || I == 60000) *b = I; // expect: same-address-write | thread 80 of block 195 and thread 96 of block 234 | exited with status 0
}

KERNEL(ticketsInOrder, 250, 256) { assert(atomicAdd(a, 1) == I); }

KERNEL(dividesByZero, 1, 1) { *b = n / *a; } // refused: divided by 0
KERNEL(convertsTooMuch, 1, 1) { *b = (unsigned)(*a - 1.5f); } // refused: a float that does not fit
KERNEL(usesPtx, 1, 1) { asm("pmevent 1;"); } // refused: lacks inline PTX
