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
SCENARIO(lanesAtTwoBarriers) { Zeros a(65); halves<<<1, 64>>>(a); DONE(); } // options: --timeout 12
// may-skip: the time ran out in 'halves'

__global__ void number(int *out) { out[threadIdx.x] = 0; } // expect(freedBeforeAnyLaunch): use-after-free
SCENARIO(freedBeforeAnyLaunch) {
    int *out;
    OK(cudaMalloc(&out, 4) || cudaFree(out));
    number<<<1, 1>>>(out);
    DONE();
}
