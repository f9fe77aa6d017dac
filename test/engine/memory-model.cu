// DEFINE: %{only} = --disable all --enable data-race,same-address-write,warp-sync,barrier-divergence
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
// Each rule of docs/memory-model.md, kept and broken.
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/semaphore>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;
#define T threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

// Barriers.
__global__ void skippedBarrier(int *out, int mode) {
    __shared__ int s[64];
    s[T] = ID;
    if (mode > 0) __syncthreads();
    out[ID] = s[63 - T]; // expect: data-race
}
__global__ void barrierOnEachSide(int *out, int mode) { // races: proved
    __shared__ int s[64];
    if (mode > 0) { s[T] = 1; __syncthreads(); } else { s[63 - T] = ID; __syncthreads(); }
    out[ID] = s[T ^ 32];
}
__global__ void reusedAfterALongLoop(int *out, int n) {
    __shared__ int s[64];
    for (int round = 0; round < n; round++) {
        __syncthreads();
        s[T] = out[ID] + round;
        __syncthreads();
        out[ID] = s[63 - T]; // expect: data-race
    }
    s[T] = 5;
}
__global__ void readAfterALongLoop(int *out, int n) { // races: proved
    __shared__ int s[64];
    for (int round = 0; round < n; round++) {
        s[T] = out[ID] + round;
        __syncthreads();
        out[ID] = s[63 - T];
        __syncthreads();
    }
    out[ID] = s[T ^ 32];
}
__global__ void noBarrierAtTheRoundsEnd(int *out) {
    __shared__ int s[64];
    for (int round = 0; round < 100000; round++) {
        s[T] = out[ID];
        __syncthreads();
        out[ID] += s[63 - T]; // expect: data-race
        // CHECK: :[[@LINE-1]]:{{.*}} error:
        // CHECK: help: a barrier is missing at the end of the round: put __syncthreads after line [[@LINE-2]]
    }
}
__global__ void faultsAfterADivergence(int *out) {
    __shared__ int s[64];
    if (T < 32) __syncthreads(); // expect: barrier-divergence
    __syncthreads();
    if (T % 2) __syncthreads(); // expect: barrier-divergence
    __syncthreads();
}
__global__ void wideAndNarrow(int *out) {
    __shared__ int4 s[64];
    s[T] = make_int4(T, T, T, T);
    out[ID] = s[63 - T].z; // expect: data-race
}

__global__ void twoWritesBeforeOneBarrier(int *out) {
    __shared__ int4 s[65];
    int4 mine;
    s[T] = make_int4(T, T, T, T);
    if (T == 0) s[64] = make_int4(0, 0, 0, 0);
    mine = s[T + 1]; // expect: data-race
    // CHECK: :[[@LINE-1]]:{{.*}} 's[T + 1]' is read
    // CHECK: after line [[@LINE-3]] and before line [[@LINE-2]]
    out[ID] = mine.x;
}
__global__ void treeWithoutBarriers(int *out) {
    __shared__ int s[128];
    s[T] = out[ID];
    __syncthreads();
    for (int half = 64; half > 0; half /= 2)
        if (T < half) s[T] += s[T + half]; // expect: data-race
    // CHECK: help: a barrier is missing at the end of the round: end each round of the loop
}

// Parts of a block.
__global__ void halvesOfAWarp(int *out) { // races: proved
    __shared__ int s[64];
    s[T] = ID;
    __syncwarp(0xffffu << (T & 16));
    out[ID] = s[T ^ 15];
}
__global__ void tileOfTwoWarps(int *out) {
    __shared__ int s[128];
    s[T] = ID;
    cg::tiled_partition<64>(cg::this_thread_block()).sync();
    out[ID] = s[T ^ 32];
    out[ID] += s[T ^ 64]; // expect: data-race
}
__global__ void shuffleOrdersNothing(int *out) {
    __shared__ int s[64];
    s[T] = __shfl_xor_sync(~0u, T, 1) + ID;
    int other = __shfl_xor_sync(~0u, T, 1);
    out[ID] = s[T ^ 1] + other; // expect: data-race
    // CHECK: note: the lanes meet here, but a shuffle or a vote does not order their memory
}
__global__ void warpCollective(int *out) {
    __shared__ int s[64];
    __shared__ cub::WarpReduce<int>::TempStorage room[2];
    s[T] = ID;
    int sum = cub::WarpReduce<int>(room[T / 32]).Sum((int)T);
    out[ID] = s[63 - T] + sum; // expect: data-race
}
__global__ void blockCollective(int *out) { // races: undecided
    __shared__ int s[64];
    __shared__ cub::BlockReduce<int, 64>::TempStorage room;
    s[T] = ID;
    int sum = cub::BlockReduce<int, 64>(room).Sum((int)T);
    out[ID] = s[63 - T] + sum;
}

// Barrier objects.
__global__ void arriveThenWait(int *out) {
    __shared__ int early[64], late[64];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (T == 0) init(&barrier, blockDim.x);
    __syncthreads();
    early[T] = ID;
    auto token = barrier.arrive();
    late[T] = ID;
    barrier.wait(std::move(token));
    out[ID] = early[63 - T];
    out[ID] += late[63 - T]; // expect: data-race
}

__global__ void fullAndEmpty(int *out) { // races: sampled
    __shared__ cuda::barrier<cuda::thread_scope_block> full, empty;
    __shared__ int s[32];
    if (T == 0) { init(&full, 64); init(&empty, 64); }
    __syncthreads();
    if (T < 32) { empty.arrive_and_wait(); s[T] = ID; (void)full.arrive(); }
    else { (void)empty.arrive(); full.arrive_and_wait(); out[ID] = s[63 - T]; }
}
__global__ void copyStillUnderWay(const int *in, int *out) {
    __shared__ int first[64], second[64];
    __pipeline_memcpy_async(first + T, in + T, sizeof(int));
    __pipeline_commit();
    __pipeline_memcpy_async(second + T, in + T, sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    out[ID] = first[63 - T];
    out[ID] += second[63 - T]; // expect: data-race
}

// Atomics, flags and locks.
__global__ void atomicOfTheBlock(int *out) { // races: proved
    cuda::atomic_ref<int, cuda::thread_scope_block>(out[blockIdx.x]).fetch_add(1);
}
__global__ void atomicTooNarrow(int *out) {
    cuda::atomic_ref<int, cuda::thread_scope_block>(out[0]).fetch_add(1); // expect: data-race
}
__global__ void releaseAndAcquire(int *out) { // races: sampled
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(out[0]);
    if (ID == 0) { out[1] = 7; flag.store(1, cuda::memory_order_release); }
    if (ID == 64) { while (!flag.load(cuda::memory_order_acquire)) {} out[2] = out[1]; }
}
__global__ void relaxedFlag(int *out) {
    cuda::atomic_ref<int, cuda::thread_scope_device> flag(out[0]);
    if (ID == 0) { out[1] = 7; flag.store(1, cuda::memory_order_relaxed); }
    if (ID == 64) { while (!flag.load(cuda::memory_order_acquire)) {} out[2] = out[1]; } // expect: data-race
    // CHECK: note: another thread can see this before the store
}
__global__ void ticketWithoutReadersFence(int *out) {
    if (T != 0) return;
    out[1 + blockIdx.x] = ID;
    __threadfence();
    if (atomicAdd(out, 1) == gridDim.x - 1) out[3] = out[1] + out[2]; // expect: data-race
    // CHECK: help: put __threadfence between the wait and the read, or read through a volatile pointer
}
__global__ void ticketWithVolatileRead(volatile int *parts, int *out) { // races: sampled
    if (T != 0) return;
    parts[blockIdx.x] = ID;
    __threadfence();
    if (atomicAdd(out, 1) == gridDim.x - 1) out[3] = parts[0] + parts[1];
}
__global__ void lockForTheBlock(int *out) { // races: sampled
    if (T == 0) { while (atomicCAS(out, 0, 1)) {} __threadfence(); }
    __syncthreads();
    out[1 + T] += 1;
    __threadfence();
    __syncthreads();
    if (T == 0) atomicExch(out, 0);
}
__global__ void lockWithoutFences(int *out) {
    if (T != 0) return;
    while (atomicCAS(out, 0, 1)) {}
    out[1] += 1; // expect: same-address-write
    atomicExch(out, 0);
}
__global__ void afterTheLockIsGivenBack(int *out) {
    if (T != 0) return;
    while (atomicCAS(out, 0, 1)) {}
    __threadfence();
    out[1] += 1;
    __threadfence();
    atomicExch(out, 0);
    out[2] += 1; // expect: same-address-write
}
__global__ void ticketLock(int *out) { // races: sampled
    if (T != 0) return;
    const int mine = atomicAdd(out, 1);
    while (atomicAdd(out + 1, 0) != mine) {}
    __threadfence();
    out[2] += 1;
    __threadfence();
    atomicAdd(out + 1, 1);
}
__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn(1);
__global__ void semaphore(int *out) { // races: sampled
    turn.acquire();
    out[0] += 1;
    turn.release();
}
__global__ void volatileIsNoExcuse(volatile int *data, int *out) {
    data[ID] = ID;
    out[ID] = data[127 - ID]; // expect: data-race
}

// What is out of sight.
__device__ void elsewhere();
__global__ void mayBeABarrier(int *out) { // races: undecided
    __shared__ int s[64];
    s[T] = ID;
    elsewhere();
    out[ID] = s[63 - T];
}
__global__ void assemblyOnRegisters(int *out) {
    __shared__ int s[64];
    int lane;
    s[T] = ID;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    out[ID] = s[63 - T] + lane; // expect: data-race
}

void launchAll(int *data, int *out, int n) {
    skippedBarrier<<<2, 64>>>(out, n);
    barrierOnEachSide<<<2, 64>>>(out, n);
    reusedAfterALongLoop<<<2, 64>>>(out, n);
    readAfterALongLoop<<<2, 64>>>(out, n);
    noBarrierAtTheRoundsEnd<<<2, 64>>>(out);
    faultsAfterADivergence<<<2, 64>>>(out);
    wideAndNarrow<<<2, 64>>>(out);
    twoWritesBeforeOneBarrier<<<2, 64>>>(out);
    treeWithoutBarriers<<<2, 128>>>(out);
    fullAndEmpty<<<2, 64>>>(out);
    copyStillUnderWay<<<2, 64>>>(data, out);
    ticketLock<<<2, 64>>>(out);
    halvesOfAWarp<<<2, 64>>>(out);
    tileOfTwoWarps<<<2, 128>>>(out);
    shuffleOrdersNothing<<<2, 64>>>(out);
    warpCollective<<<2, 64>>>(out);
    blockCollective<<<2, 64>>>(out);
    arriveThenWait<<<2, 64>>>(out);
    atomicOfTheBlock<<<2, 64>>>(out);
    atomicTooNarrow<<<2, 64>>>(out);
    releaseAndAcquire<<<2, 64>>>(out);
    relaxedFlag<<<2, 64>>>(out);
    ticketWithoutReadersFence<<<2, 64>>>(out);
    ticketWithVolatileRead<<<2, 64>>>(data, out);
    lockForTheBlock<<<2, 64>>>(out);
    lockWithoutFences<<<2, 64>>>(out);
    afterTheLockIsGivenBack<<<2, 64>>>(out);
    semaphore<<<2, 8>>>(out);
    volatileIsNoExcuse<<<2, 64>>>(data, out);
    mayBeABarrier<<<2, 64>>>(out);
    assemblyOnRegisters<<<2, 64>>>(out);
}
