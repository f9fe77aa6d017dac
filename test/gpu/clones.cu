// What only the checks that are compiled in can see.
// REQUIRES: gpu
// RUN: %scenarios %s --clones
// RUN: env -u RECORDINGS %scenarios %s --clones -rdc=true
#include "Inputs/scenario.cuh"

#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda_pipeline.h>

#define KERNEL(name, grid, block)                                                                  \
    __global__ void name##Kernel(int *a, int *b, int n);                                           \
    SCENARIO(name) { Zeros a(1024), b(1024); name##Kernel<<<grid, block>>>(a, b, 8); DONE(); }     \
    __global__ void name##Kernel(int *a, int *b, int n)
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(intoTheNeighbour, 1, 1) { a[b - a] = n; a[1016 + n] = 1; } // expect: out-of-bounds | offset 4096 of a buffer of 4096 bytes
KERNEL(beforeTheNeighbour, 1, 1) { *a = b[7 - n]; } // expect: out-of-bounds | 4 bytes before
KERNEL(eitherBuffer, 1, 2) { int *p = T ? a : b; for (int k = 0; k < n; k++) p += 128 * T; *p = 1; } // expect: out-of-bounds

__global__ void follow(int **rows, int at) { rows[T][at] = 1; } // expect(throughALoadedPointer): out-of-bounds
void followRows(int at) {
    Zeros first(128), second(128);
    Zeros<int *> rows(1);
    OK(cudaMemcpy(rows, &first.data, sizeof(int *), cudaMemcpyHostToDevice));
    follow<<<1, 1>>>(rows, at);
    DONE();
}
SCENARIO(throughALoadedPointer) { followRows(128); }
SCENARIO(withinALoadedPointer) { followRows(127); } // summary: a clean run

__global__ void fromOne(int *a) { a[T + 1] = 1; }
SCENARIO(shiftedOnPurpose) { Zeros a(128), b(128); fromOne<<<1, 128>>>(b - 1); DONE(); }

KERNEL(intoTheNextSharedArray, 1, 32) {
    __shared__ int first[32], second[32];
    second[T] = T;
    first[T + n / 8] = T; // expect: out-of-bounds | byte 128 of 'first' in shared memory, which has only 128
    __syncthreads();
    a[T] = first[T | 1] + second[31 - T];
}

KERNEL(pastLocalMemory, 1, 32) {
    int own[8];
    for (int k = 0; k <= n; k++) own[k] = k * T; // expect: out-of-bounds | local memory
    a[T] = own[T % 8];
}

__constant__ int steps[4] = {1, 2, 3, 4};
KERNEL(pastAConstant, 1, 5) { a[T] = steps[T]; } // expect: out-of-bounds | __constant__

__device__ __noinline__ void exchange(int *tile, int value, bool waits) {
    tile[T] = value;
    if (waits) __syncthreads();
}
KERNEL(barrierInAFunction, 2, 64) { __shared__ int tile[64]; exchange(tile, I, n > 0); a[I] = tile[63 - T]; } // summary: a clean run
KERNEL(noBarrierInAFunction, 2, 64) { __shared__ int tile[64]; exchange(tile, I, n < 0); a[I] = tile[63 - T]; } // expect: data-race

KERNEL(storesChangeNothing, 2, 128) {
    __shared__ int tile[128];
    for (int round = 0; round < n; round++) {
        tile[T] = b[T];
        __syncthreads();
        a[I] += tile[127 - T]; // expect: data-race
    }
}

KERNEL(largeSharedMemory, 300, 256) {
    __shared__ int tile[12000];
    for (int k = T; k < 12000; k += 256) tile[k] = k;
    if (blockIdx.x != 200) __syncthreads();
    if (tile[11999 - T] == n) *a = 1; // expect: data-race
}

KERNEL(halfAWarpSynced, 1, 32) {
    __shared__ int tile[32];
    tile[T] = T;
    __syncwarp(T < 16 ? 0xFFFF : 0xFFFF0000);
    a[T] = tile[T ^ 1];
    b[T] = tile[T ^ 16]; // expect: data-race
}

KERNEL(atomicsOfOneBlock, 4, 32) { atomicAdd_block(a, 1); } // expect: data-race
KERNEL(atomicsWithinTheBlock, 4, 32) { atomicAdd_block(a + blockIdx.x, 1); }

KERNEL(lockWithoutFences, 16, 1) {
    while (atomicCAS(a, 0, 1) != 0) {}
    *b += I; // expect: same-address-write
    atomicExch(a, 0);
}

KERNEL(lockFencedForTheBlock, 16, 1) {
    while (atomicCAS(a, 0, 1) != 0) {}
    __threadfence_block();
    *b += I; // expect: same-address-write
    __threadfence_block();
    atomicExch(a, 0);
}

KERNEL(besideTheLock, 2, 1) {
    if (I == 1) { b[1] = *b; return; } // expect: data-race
    while (atomicCAS(a, 0, 1) != 0) {}
    __threadfence();
    *b = n;
    __threadfence();
    atomicExch(a, 0);
}

KERNEL(relaxedFlag, 2, 1) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*a);
    if (I == 0) { *b = 7; ready.store(1, cuda::memory_order_relaxed); return; }
    while (!ready.load(cuda::memory_order_acquire)) {}
    b[1] = *b; // expect: data-race
}

KERNEL(copiesWithoutABarrier, 2, 64) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(tile + T, b + I, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    a[I] = tile[63 - T]; // expect: data-race
}

KERNEL(twoBarriers, 1, 64) {
    for (int k = T; k < 12 * n; k += 64) {
        a[k] = k;
        __syncthreads(); // expect: barrier-divergence | waits at another
    }
    b[T] = 1;
    __syncthreads(); // may-skip: has threads at different barriers
}

__global__ void append(int *rows, int row) { rows[row * 16 + T] = row; } // expect(inAGraph, afterANodeIsChanged): out-of-bounds
cudaGraph_t captured(int *rows, int count) {
    cudaStream_t stream;
    cudaGraph_t graph;
    OK(cudaStreamCreate(&stream) || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int row = 0; row < count; row++) append<<<1, 16, 0, stream>>>(rows, row);
    OK(cudaStreamEndCapture(stream, &graph) || cudaStreamDestroy(stream));
    return graph;
}

void launchGraph(int count, int changedRow) {
    Zeros rows(32);
    cudaGraph_t graph = captured(rows, count);
    cudaGraphExec_t ready;
    OK(cudaGraphInstantiate(&ready, graph) || cudaGraphLaunch(ready, 0));
    cudaGraphNode_t node;
    size_t one = 1;
    void *arguments[] = {&rows.data, &changedRow};
    const cudaKernelNodeParams changed{(void *)append, 1, 16, 0, arguments};
    OK(cudaGraphGetRootNodes(graph, &node, &one) || cudaGraphExecKernelNodeSetParams(ready, node, &changed));
    OK(cudaGraphLaunch(ready, 0));
    DONE();
    int last = 0;
    OK(cudaMemcpy(&last, rows + 31, sizeof last, cudaMemcpyDeviceToHost) || last != 1);
}
SCENARIO(inAGraph) { launchGraph(3, 0); }
SCENARIO(afterANodeIsChanged) { launchGraph(2, 2); }
SCENARIO(aSoundGraph) { launchGraph(2, 1); } // summary: 4 made, 4 succeeded, 4 watched (4 with checks compiled in) | status 0

__global__ void forever(volatile int *flag) { while (!*flag) {} }
SCENARIO(neverEnds) { Zeros flag(1); forever<<<1, 1>>>(flag); DONE(); } // options: --timeout 12
// unchecked: the time ran out in 'forever' | 1 made, 0 succeeded, 1 watched (1 with checks compiled in)

KERNEL(racesAreOff, 4, 16) { *a = I; } // options: --disable data-race,same-address-write

SCENARIO(capturedWithoutAnEdge) {
    Zeros rows(16), copy(16);
    cudaStream_t one, other;
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    OK(cudaStreamCreate(&one) || cudaStreamCreate(&other) || cudaEventCreate(&event));
    OK(cudaStreamBeginCapture(one, cudaStreamCaptureModeGlobal) || cudaEventRecord(event, one) || cudaStreamWaitEvent(other, event));
    append<<<1, 16, 0, one>>>(rows, 0); // says: clones.cu:177:5: note
    OK(cudaMemcpyAsync(copy, rows, 64, cudaMemcpyDefault, other)); // expect: missing-sync
    OK(cudaEventRecord(event, other) || cudaStreamWaitEvent(one, event) || cudaStreamEndCapture(one, &graph));
    OK(cudaGraphInstantiate(&ready, graph) || cudaGraphLaunch(ready, 0));
    DONE();
}
