// RUN: %python %S/fixed.py %s %t
// An error that some caller fetches, or that a caller would drop, is left where it is.
#include "check.cuh"

__global__ void k() {}

static void shared(void *p) {
    gpuErrchk(cudaMemset(p, 0, 4));
    k<<<1, 1>>>(); // stays
}
void forgets(void *p) { shared(p); }
bool fetches(void *p) {
    shared(p);
    return cudaGetLastError() == cudaSuccess;
}

static cudaError_t ignored() {
    k<<<2, 1>>>(); // stays
    return cudaSuccess;
}
void ignores() { ignored(); }

static cudaError_t handedOn() {
    k<<<4, 1>>>(); // stays
    return cudaSuccess;
}
static cudaError_t handsOn() { return handedOn(); }
void castsAway() { (void)handsOn(); }

static cudaError_t heeded() {
    k<<<3, 1>>>(); // becomes: k<<<3, 1>>>(); \n if (cudaError_t error = cudaGetLastError()) \n     return error;
    return cudaSuccess;
}
void heeds() {
    if (heeded() != cudaSuccess) exit(1);
    const cudaError_t status = heeded();
    gpuErrchk(status);
    gpuErrchk(heeded());
}
