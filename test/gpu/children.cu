// REQUIRES: gpu
// RUN: env -u RECORDINGS %scenarios %s --clones -rdc=true
#include "Inputs/scenario.cuh"

__global__ void child(int *a, int n) { a[n + threadIdx.x] = 1; } // expect(inAChild): out-of-bounds | thread 4
__global__ void parent(int *a, int n) { child<<<1, 5>>>(a, n); }

SCENARIO(inAChild) { Zeros a(128), b(128); parent<<<1, 1>>>(a, 124); DONE(); } // unchecked: addresses only
SCENARIO(aSoundChild) { Zeros a(128); parent<<<1, 1>>>(a, 123); DONE(); } // unchecked: addresses only
