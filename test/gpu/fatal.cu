// Faults that could hide themselves: by never ending, or by landing in cuvet's own memory.
// REQUIRES: gpu
// RUN: env -u RECORDINGS %scenarios %s --clones
#include "Inputs/scenario.cuh"

__global__ void halves(int *a) {
    if (threadIdx.x % 2) {
        a[threadIdx.x] = 1;
        __syncthreads(); // expect(lanesAtTwoBarriers): barrier-divergence | waits at another
        a[threadIdx.x] += a[64];
    }
    a[threadIdx.x] += 2;
    __syncthreads();
    a[threadIdx.x] += 3;
}
SCENARIO(lanesAtTwoBarriers) { Zeros a(65); halves<<<1, 64>>>(a); DONE(); } // summary: status 0
// may-skip: has threads at different barriers

__global__ void number(int *out) { out[threadIdx.x] = 0; } // expect(freedBeforeAnyLaunch): use-after-free
SCENARIO(freedBeforeAnyLaunch) {
    int *out;
    OK(cudaMalloc(&out, 4) || cudaFree(out));
    number<<<1, 1>>>(out);
    DONE();
}

__global__ void halfMask(int *a) { a[threadIdx.x] = __shfl_down_sync(a[32] | 0xffff, threadIdx.x, 1); } // expect(outsideItsMask): warp-sync | leaves it out
SCENARIO(outsideItsMask) { Zeros a(33); halfMask<<<1, 32>>>(a); OK(cudaGetLastError()); cudaDeviceSynchronize(); }

__global__ void twoFaults(int *a, int n) {
    __shared__ int some[64];
    some[threadIdx.x + n] = 1; // expect(hiddenByASharedStray): out-of-bounds
    __syncthreads();
    a[threadIdx.x] = some[threadIdx.x];
}
SCENARIO(hiddenByASharedStray) { Zeros a(33); twoFaults<<<1, 33>>>(a, 32); DONE(); } // unchecked: stored outside a shared array
__global__ void readPast(const int *from, int *to) { to[threadIdx.x] = from[threadIdx.x]; } // expect(hiddenByAStray): out-of-bounds
SCENARIO(hiddenByAStray) { // unchecked: also read unwritten memory
    int *from;
    OK(cudaMalloc(&from, 128));
    readPast<<<1, 33>>>(from, Zeros(33));
    DONE();
    OK(cudaFree(from));
}

__global__ void oneTooMany(int *a, int n) {
#pragma unroll 1
    for (int round = 0; round < n; round++) {
        a[63 - threadIdx.x] += round;
        __syncthreads();
        a[threadIdx.x] += round;
        __syncthreads();
        if (threadIdx.x < 32) __syncthreads(); // expect(theFirstSplitIsTheCause): barrier-divergence
        a[threadIdx.x] -= round;
        __syncthreads();
    }
}
SCENARIO(theFirstSplitIsTheCause) { Zeros a(64); oneTooMany<<<1, 64>>>(a, 8); DONE(); } // may-skip: has threads at different barriers
