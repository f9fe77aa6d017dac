// REQUIRES: gpu
// RUN: %scenarios %s && env -u RECORDINGS %scenarios %s --clones
#include "Inputs/scenario.cuh"

#include <vector>

__device__ int slots[10];
__constant__ int steps[4] = {1, 2, 3, 4};
__managed__ int tally[4];
struct Graph { int size; int *edges; };
struct Padded { char tag; double weight; };

__global__ void fill(int *out, int shift) { out[(int)(blockIdx.x * blockDim.x + threadIdx.x) + shift] = 1; } // expect(pastTheEnd, beforeTheStart, pooledOverrun, managedOverrun, registeredOverrun, launchedWithConfig, farOverrun): out-of-bounds

SCENARIO(pastTheEnd) { Zeros out(100); fill<<<2, 64>>>(out, 0); DONE(); } // says: buffer of 400 bytes in device memory, passed as parameter 'out'
SCENARIO(beforeTheStart) { Zeros other(1), out(100); fill<<<1, 64>>>(out, -1); DONE(); } // says: thread 0 writes 4 bytes before
SCENARIO(launchedWithConfig) { Zeros out(4); cudaLaunchConfig_t config{1, 5}; OK(cudaLaunchKernelEx(&config, fill, out.data, 0)); } // says: launch of 'fill' | parameter 'out'
SCENARIO(farOverrun) { Zeros out(100); fill<<<1, 1>>>(out, 1 << 28); DONE(); }
SCENARIO(pooledOverrun) { int *p; OK(cudaMallocAsync(&p, 40, 0)); fill<<<1, 11>>>(p, 0); DONE(); cudaFreeAsync(p, 0); }
SCENARIO(managedOverrun) { int *p; OK(cudaMallocManaged(&p, 40)); fill<<<1, 11>>>(p, 0); DONE(); cudaFree(p); }
SCENARIO(registeredOverrun) { int *p = new int[20]; OK(cudaHostRegister(p, 40, 0)); fill<<<1, 11>>>(p, 0); DONE(); }

__global__ void fillSlots() { slots[threadIdx.x] = 1; } // expect(pastASymbol): out-of-bounds | 'slots' (40 bytes)
SCENARIO(pastASymbol) { fillSlots<<<1, 11>>>(); DONE(); }

__global__ void add(const int *__restrict__ left,
                    const int *right, int *sum) { sum[threadIdx.x] = left[threadIdx.x] + right[threadIdx.x]; }
__global__ void follow(Graph graph, int *out) { *out = graph.edges[0]; }
__global__ void followStored(Graph *graph, int *out) { *out = graph->edges[0]; } // expect(storedPointerIsFreed): use-after-free

SCENARIO(hostArray) {
    Zeros left(8), sum(8);
    int right[8] = {};
    add<<<1, 8>>>(left, right, sum); // expect: host-pointer-to-kernel | parameter 'right' into the host's stack
    DONE();
}

SCENARIO(hostMember) {
    Zeros out(1);
    std::vector<int> edges(1 << 20);
    follow<<<1, 1>>>({1, edges.data()}, out); // expect: host-pointer-to-kernel | a member of parameter 'graph' into the host's heap
    DONE();
}

SCENARIO(storedHostPointer) {
    Zeros out(1);
    Zeros<Graph> stored(1);
    Graph graph{1, new int[4]};
    OK(cudaMemcpy(stored, &graph, sizeof graph, cudaMemcpyHostToDevice));
    followStored<<<1, 1>>>(stored, out); // expect: host-pointer-to-kernel | finds a pointer in memory
    DONE();
}

SCENARIO(storedPointerIsFreed) {
    Zeros out(1);
    Zeros<Graph> stored(1);
    Graph graph{1, Zeros(4)};
    OK(cudaMemcpy(stored, &graph, sizeof graph, cudaMemcpyHostToDevice));
    followStored<<<1, 1>>>(stored, out);
    DONE();
}

__global__ void set(int *out) { *out = 1; } // expect(nullArgument): unallocated-pointer | parameter 'out' is 0
SCENARIO(nullArgument) { set<<<1, 1>>>(nullptr); DONE(); }

__global__ void staged(int *out) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
SCENARIO(elementsForBytes) { Zeros out(16); staged<<<1, 16, 16>>>(out); DONE(); } // expect: shared-memory-size | only 16 bytes
SCENARIO(enoughShared) { Zeros out(16); staged<<<1, 16, 64>>>(out); DONE(); }

__global__ void stencil(int *out, int shift) {
    __shared__ int tile[32];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[threadIdx.x] = tile[(int)threadIdx.x + shift]; // expect(pastShared, beforeShared): out-of-bounds
} // expect-1(unwrittenShared): uninitialized-memory | reads byte 80 of
SCENARIO(pastShared) { Zeros out(32); stencil<<<1, 32>>>(out, 1); DONE(); }
SCENARIO(beforeShared) { Zeros out(32); stencil<<<1, 32>>>(out, -1); DONE(); }
SCENARIO(unwrittenShared) { Zeros out(30); stencil<<<1, 20>>>(out, 1); DONE(); }

__global__ void count(int *total) { atomicAdd(total, 1); } // expect(neverZeroed): uninitialized-memory
__global__ void claim(int *flag) { atomicExch(flag, 1); }
__global__ void copy(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x]; } // expect(halfCopied, halfComputed): uninitialized-memory

SCENARIO(neverZeroed) { int *p; OK(cudaMalloc(&p, 4)); count<<<2, 32>>>(p); DONE(); cudaFree(p); }
SCENARIO(exchangeReadsNothing) { int *p; OK(cudaMalloc(&p, 4)); claim<<<2, 32>>>(p); count<<<1, 1>>>(p); DONE(); cudaFree(p); }

SCENARIO(halfCopied) {
    Zeros to(32);
    int *from, values[32] = {};
    OK(cudaMalloc(&from, sizeof values));
    OK(cudaMemcpy(from, values, 124, cudaMemcpyHostToDevice));
    copy<<<1, 32>>>(to, from);
    DONE();
    cudaFree(from);
} // says: thread 31 reads byte 124

SCENARIO(halfComputed) {
    Zeros to(32);
    int *from;
    OK(cudaMalloc(&from, 128));
    fill<<<1, 16>>>(from, 0);
    copy<<<1, 32>>>(to, from);
    DONE();
    cudaFree(from);
}

SCENARIO(writtenByUnpatchedKernel) { // options: --kernels cop*
    Zeros to(32);
    int *from;
    OK(cudaMalloc(&from, 128));
    fill<<<1, 32>>>(from, 0);
    copy<<<1, 32>>>(to, from);
    DONE();
    cudaFree(from);
} // unchecked: 1 of 2 launches was not watched ('fill') | 2 made, 2 succeeded, 1 watched

SCENARIO(writtenInRowsAndPieces) {
    Zeros to(32);
    int *from, values[32] = {};
    OK(cudaMalloc(&from, 512));
    OK(cudaMemcpy2D(from, 32, values, 32, 32, 2, cudaMemcpyHostToDevice));
    OK(cudaMemset2D(from + 24, 16, 0, 16, 2));
    OK(cudaMemcpyAsync(from + 16, to, 32, cudaMemcpyDeviceToDevice));
    copy<<<1, 32>>>(to, from);
    DONE();
    cudaFree(from);
}

__global__ void setMembers(Padded *all) { all[threadIdx.x].tag = 1; all[threadIdx.x].weight = 2; }
__global__ void copyWords(volatile int *to, const int *from) { for (int k = 0; k < 4; k++) to[4 * threadIdx.x + k] = from[4 * threadIdx.x + k]; }

SCENARIO(paddingIsCopiedAlong) { // needs-gpu: the CPU device sees a struct copied whole, and so needs no guess at padding
    Zeros to(128);
    Padded *all;
    OK(cudaMalloc(&all, 32 * sizeof(Padded)));
    setMembers<<<1, 32>>>(all);
    copyWords<<<1, 32>>>(to, (int *)all);
    DONE();
    cudaFree(all);
}

SCENARIO(writtenFromAnArray) {
    Zeros to(128);
    int *from;
    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    OK(cudaMalloc(&from, 512));
    OK(cudaMallocArray(&array, &format, 32, 4));
    OK(cudaMemcpy2DToArray(array, 0, 0, to, 128, 128, 4, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpy2DFromArray(from, 128, array, 0, 0, 128, 4, cudaMemcpyDeviceToDevice));
    copy<<<1, 128>>>(to, from);
    DONE();
    cudaFreeArray(array);
    cudaFree(from);
}

__noinline__ __device__ int peek(const int *pointer) { return *pointer; }
__global__ void everyKind(int *out, const __grid_constant__ Graph graph, int which) {
    __shared__ int shared;
    static int kept;
    int local[4] = {1, 2, 3, 4};
    shared = kept = 1;
    const int *pointers[] = {&shared, local + which, steps + which, slots, tally, &graph.size, graph.edges};
    for (int index = 0; index < 5 + which; index++) *out += peek(pointers[index]) + "text"[which];
    printf("%s %f\n", "sine", sin(*out * 1e30));
}

SCENARIO(allValidMemory) {
    Zeros out(1);
    int *pinned;
    OK(cudaMallocHost(&pinned, 4));
    everyKind<<<1, 1>>>(out, {1, pinned}, 2);
    DONE();
    OK(cudaFreeHost(pinned));
} // may-skip: did not allocate

__global__ void ownHeap(int *out) { int *p = (int *)malloc(40); p[threadIdx.x] = 1; out[threadIdx.x] = peek(p + threadIdx.x); free(p); }
SCENARIO(deviceHeap) { Zeros out(8); ownHeap<<<1, 8>>>(out); DONE(); } // unchecked: did not allocate

__global__ void spin(int *out, volatile int *never) { out[10] = 1; while (!*never) {} } // expect(neverEnds): out-of-bounds
SCENARIO(neverEnds) { Zeros out(10), never(1); spin<<<1, 1>>>(out, never); DONE(); } // options: --timeout 12
// needs-gpu: the CPU device sees the deadlock
// may-skip: the time ran out in 'spin'
