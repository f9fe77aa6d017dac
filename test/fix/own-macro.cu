// RUN: %python %S/fixed.py %s %t
#include <stdio.h>
#define TRY_CUDA(call) do { if ((call) != cudaSuccess) return 1; } while (0)
#define CHECK_POINTER(p) if (!(p)) abort()
#define CHECK_OR_BREAK(call) if ((call) != cudaSuccess) break
#define RETRY(call) while ((call) != cudaSuccess) {}
#include "check.cuh"

__global__ void k() {}

int usesItsOwn(void *p) {
    TRY_CUDA(cudaMemset(p, 0, 4));
    k<<<1, 1>>>(); // becomes: k<<<1, 1>>>(); \n TRY_CUDA(cudaGetLastError());
    return 0;
}
void cannotReturnOne() {
    k<<<2, 1>>>(); // becomes: k<<<2, 1>>>(); \n gpuErrchk(cudaGetLastError());
}
void withoutBraces() {
    for (int i = 0; i < 2; i++) // becomes: for (int i = 0; i < 2; i++) {
    k<<<3, 1>>>(); // becomes: k<<<3, 1>>>(); \n gpuErrchk(cudaGetLastError()); \n }
}
void noLoopToLeave(void *p) {
    for (int i = 0; i < 2; i++) { CHECK_OR_BREAK(cudaMemset(p, i, 4)); }
    RETRY(cudaMemset(p, 0, 4));
    k<<<4, 1>>>(); // becomes: k<<<4, 1>>>(); \n gpuErrchk(cudaGetLastError());
}
int inAParallelRegion(void *p) {
    TRY_CUDA(cudaMemset(p, 0, 4));
#pragma omp parallel
    {
    k<<<5, 1>>>(); // becomes: k<<<5, 1>>>(); \n gpuErrchk(cudaGetLastError());
    }
    return 0;
}
