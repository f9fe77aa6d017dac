// REQUIRES: gpu
// RUN: %scenarios %s
#include "Inputs/scenario.cuh"

#include <cassert>
#include <thread>
#include <unistd.h>

__global__ void advance(int *out) { if (threadIdx.x == 0 && blockIdx.x == 0) *out += 1; }
__global__ void __launch_bounds__(64) narrow() {}
__global__ void insist(int value) { assert(value == 1); }
__global__ void misread(char *bytes) { *(int *)(bytes + 1 + threadIdx.x * 4) = 1; } // expect(misaligned): misaligned-access | no multiple of 4
__global__ void wander(int *out, long index) { out[index] = 1; }
template <typename T> __global__ void generic(T) {}
__constant__ int table[8];

SCENARIO(neverFetched) {
    Zeros out(1);
    for (int round = 0; round < 7; round++)
        advance<<<1, 1>>>(out); // expect: unchecked-launch | accepted this time | 7 times
    generic<<<1, 1>>>(1.0); // expect: unchecked-launch | 'generic'
    OK(cudaDeviceSynchronize());
} // summary: 8 made, 8 succeeded, 8 watched

SCENARIO(fetchedOnce) {
    Zeros out(1);
    for (int round = 0; round < 5; round++) advance<<<1, 1>>>(out);
    OK(cudaPeekAtLastError());
} // summary: a clean run | 5 watched

SCENARIO(fetchedByAnotherThread) {
    Zeros out(1);
    std::thread([&] {
        advance<<<1, 1>>>(out); // expect: unchecked-launch
    }).join();
    DONE();
}

SCENARIO(explicitLaunchIsChecked) {
    Zeros out(1);
    void *arguments[] = {&out.data};
    OK(cudaLaunchKernel((void *)advance, 1, 1, arguments));
}

SCENARIO(growingBlock) {
    Zeros out(1);
    for (int round = 1; round <= 5; round++)
        // expect+1: unchecked-launch | 4th launch of 'advance' failed with
        advance<<<1, 300 * round>>>(out); // expect: launch-config | the 4th launch of 'advance' asked for 1200 threads a block; the limit is 1024 | 2 times
} // summary: 5 made, 3 succeeded

SCENARIO(emptyGrid) {
    narrow<<<0, 32>>>(); // expect: launch-config | none may be 0
    DONE();
}

SCENARIO(tallGrid) {
    narrow<<<dim3(1, 70000), 32>>>(); // expect: launch-config | 70000 blocks along y
    DONE();
}

SCENARIO(beyondLaunchBounds) {
    narrow<<<1, 128>>>(); // expect: launch-config | allow 64
    DONE();
}

SCENARIO(sharedNotAskedFor) {
    narrow<<<1, 32, 60000>>>(); // expect: shared-memory-size | limit is 49152
    DONE();
}

SCENARIO(retriesSmallerBlock) {
    Zeros out(1);
    for (int threads = 4096;; threads /= 2) {
        advance<<<1, threads>>>(out);
        if (cudaGetLastError() == cudaSuccess) break;
    }
}

SCENARIO(searchesForLargestBlock) {
    Zeros out(1);
    for (int threads = 256; cudaGetLastError() == cudaSuccess; threads *= 2) advance<<<1, threads>>>(out);
}

SCENARIO(launchedWithConfig) {
    cudaLaunchConfig_t config{1, 128};
    OK(cudaLaunchKernelEx(&config, narrow)); // expect: launch-config | 1st launch of 'narrow'
}

SCENARIO(retriesSmallerAllocation) {
    void *pool;
    size_t bytes = 1UL << 50;
    while (cudaMalloc(&pool, bytes)) bytes >>= 10;
    OK(cudaFree(pool));
}

SCENARIO(ignoresFailedAllocation) {
    int *pool = nullptr, count = -1;
    cudaMalloc(&pool, count * sizeof(int)); // expect: call-failed | not enough free memory
    Zeros other(1);
}

SCENARIO(failedQueriesAreAnswers) {
    unsigned flags;
    int local;
    cudaHostGetFlags(&flags, &local);
    Zeros other(1);
}

SCENARIO(notASymbol) {
    int values[8] = {};
    OK(cudaMemcpyToSymbol("table", values, 4)); // expect: call-failed | not a __device__ or __constant__ variable
}

SCENARIO(failedAssertion) {
    insist<<<1, 1>>>(2); // expect: call-failed | an assert failed | 2 later calls
    cudaDeviceSynchronize();
    cudaGetLastError();
}

SCENARIO(misaligned) {
    Zeros<char> bytes(1024);
    misread<<<1, 32>>>(bytes);
    DONE();
}

SCENARIO(faultInUnpatchedKernel) { // options: --kernels none
    Zeros out(1);
    wander<<<1, 1>>>(out, 1L << 40);
    cudaDeviceSynchronize(); // expect: call-failed | an earlier kernel failed | 1st launch of 'wander'
    cudaGetLastError();
} // unchecked: 1 of 1 launch was not watched ('wander')

SCENARIO(leavesOnErrorBeforeItsCheck) {
    insist<<<1, 1>>>(2); // expect: call-failed
    OK(cudaDeviceSynchronize());
    OK(cudaGetLastError());
}

SCENARIO(aborts) {
    narrow<<<1, 2000>>>(); // expect: launch-config unchecked-launch
    abort();
} // summary: killed by signal 6

SCENARIO(hangs) { // options: --timeout 12
    narrow<<<1, 2000>>>(); // expect: launch-config unchecked-launch
    pause();
} // summary: stopped after 12 seconds
