// RUN: %python %S/fixed.py %s %t
// Which of a program's macros fit. Those that do not are nearer to the launch than the one that does.
#include <assert.h>
#include <stdio.h>
#include "check.cuh"
#define TRY(call) do { if ((call) != cudaSuccess) return 1; } while (0)
#define OR_BREAK(call) if ((call) != cudaSuccess) break
#define RETRY(call) while ((call) != cudaSuccess) {}
#define WARN(call) do { if ((call) != cudaSuccess) puts("failed"); } while (0)
#define ASSERT(call) do { cudaError_t e = (call); assert(e == cudaSuccess); } while (0)
#define TWICE(call) do { if ((call) != cudaSuccess) { puts(cudaGetErrorString(call)); exit(1); } } while (0)
#define DECLARES(call) cudaError_t status = (call); if (status != cudaSuccess) exit(1)
#define LEAVE(call) do { if ((call) != cudaSuccess) return; } while (0)
#define IF_STRICT(call) do { if ((call) != cudaSuccess && strict) exit(1); } while (0)
#define LENIENT(call) stopOn(call, __LINE__, strict)
#define OVERWRITES(call) do { cudaError_t e = (call); e = cudaDeviceSynchronize(); if (e) exit(1); } while (0)
#define WITH_RANK(call) do { if ((call) != cudaSuccess) exit(rank); } while (0)
#ifdef NDEBUG
#define HOLLOW(call) (call)
#else
#define HOLLOW(call) gpuErrchk(call)
#define DEBUG_ONLY(call) gpuErrchk(call)
#endif
bool strict;

__global__ void k() {}

void namesALocal(void *p, int rank) {
    WITH_RANK(cudaMemset(p, 0, 4));
    k<<<1, 1>>>(); // becomes: k<<<1, 1>>>(); \n WITH_RANK(cudaGetLastError());
}
int returnsAsItDoes(void *p) {
    TRY(cudaMemset(p, 0, 4));
    k<<<2, 1>>>(); // becomes: k<<<2, 1>>>(); \n TRY(cudaGetLastError());
    return 0;
}
void usesNone() {
    k<<<3, 1>>>(); // becomes: k<<<3, 1>>>(); \n gpuErrchk(cudaGetLastError());
}
void withoutBraces() {
    for (int i = 0; i < 2; i++) // becomes: for (int i = 0; i < 2; i++) {
    k<<<4, 1>>>(); // becomes: k<<<4, 1>>>(); \n gpuErrchk(cudaGetLastError()); \n }
}
void usesUnfitOnes(void *p) {
    for (int i = 0; i < 2; i++) { OR_BREAK(cudaMemset(p, i, 4)); }
    RETRY(cudaMemset(p, 0, 4));
    WARN(cudaMemset(p, 0, 4));
    ASSERT(cudaMemset(p, 0, 4));
    TWICE(cudaMemset(p, 0, 4));
    DECLARES(cudaMemset(p, 0, 4));
    LEAVE(cudaMemset(p, 0, 4));
    IF_STRICT(cudaMemset(p, 0, 4));
    LENIENT(cudaMemset(p, 0, 4));
    OVERWRITES(cudaMemset(p, 0, 4));
    HOLLOW(cudaMemset(p, 0, 4));
#ifndef NDEBUG
    DEBUG_ONLY(cudaMemset(p, 0, 4));
#endif
    k<<<5, 1>>>(); // becomes: k<<<5, 1>>>(); \n gpuErrchk(cudaGetLastError());
}
int inAParallelRegion(void *p) {
    TRY(cudaMemset(p, 0, 4));
#pragma omp parallel
    {
    k<<<6, 1>>>(); // stays
    }
    return 0;
}
bool tellsOfFailure(void *p) {
    gpuErrchk(cudaMemset(p, 0, 4));
    k<<<7, 1>>>(); // stays
    return true;
}
extern "C" void forOtherLanguages() {
    k<<<8, 1>>>(); // stays
}
typedef float seconds;
seconds measures() {
    k<<<9, 1>>>(); // becomes: k<<<9, 1>>>(); \n gpuErrchk(cudaGetLastError());
    return 0.5f;
}
int main(int argc, char **argv) {
    void *p;
    gpuErrchk(cudaMalloc(&p, 4));
    switch (argc) {
    case 1: namesALocal(p, 1); break;
    case 2: return returnsAsItDoes(p);
    case 3: usesNone(); break;
    case 4: withoutBraces(); break;
    case 5: usesUnfitOnes(p); break;
    case 6: return inAParallelRegion(p);
    case 7: return !tellsOfFailure(p);
    case 8: forOtherLanguages(); break;
    case 9: measures(); break;
    }
}
