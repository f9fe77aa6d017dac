// RUN: %python %S/fixed.py %s %t
// How an error may leave each kind of function, where its callers are not all known.
#include "check.cuh"
#define API __attribute__((visibility("default")))
#define NOTHROW noexcept
#define THROWING(call) do { if (cudaError_t e = (call)) fail(e); } while (0)
#define OR_CLEAN_UP(call) do { status = (call); if (status != cudaSuccess) goto done; } while (0)
inline void fail(cudaError_t error) { throw error; }
enum Outcome { Fine, Failed };
extern "C" {
void declaredForC(void *p);
}

__global__ void k() {}

extern "C" API cudaError_t returnsTheError(void *p) {
    gpuErrchk(cudaMemset(p, 0, 4));
    k<<<1, 1>>>(); // becomes: k<<<1, 1>>>(); \n if (cudaError_t error = cudaGetLastError()) \n     return error;
    return cudaDeviceSynchronize();
}
template <class T> struct Plan { auto run() const -> cudaError_t; };
template <class T> auto Plan<T>::run() const -> cudaError_t {
    k<<<2, 1>>>(); // becomes: k<<<2, 1>>>(); \n if (cudaError_t error = cudaGetLastError()) \n     return error;
    return cudaSuccess;
}
cudaError_t runPlan() { return Plan<int>().run(); }
cudaError_t wouldLeak(void *p) {
    k<<<3, 1>>>(); // stays
    return cudaFree(p);
}
cudaError_t cleansUp(void *p) {
    cudaError_t status;
    OR_CLEAN_UP(cudaMemset(p, 0, 4));
    k<<<4, 1>>>(); // becomes: k<<<4, 1>>>(); \n OR_CLEAN_UP(cudaGetLastError());
done:
    cudaFree(p);
    return status;
}
Outcome hasItsOwnStatus(void *p) {
    THROWING(cudaMemset(p, 0, 4));
    k<<<5, 1>>>(); // stays
    return Fine;
}
namespace scan {
int scan(void *p) {
    gpuErrchk(cudaMemset(p, 0, 4));
    k<<<16, 1>>>(); // stays
    return 0;
}
}
void hasAStatusParameter(void *p, int *status) {
    gpuErrchk(cudaMemset(p, 0, 4));
    k<<<6, 1>>>(); // stays
}
void leavesItToCallers() {
    k<<<7, 1>>>(); // stays
}
void throwsAlready(void *p) {
    THROWING(cudaMemset(p, 0, 4));
    k<<<8, 1>>>(); // becomes: k<<<8, 1>>>(); \n THROWING(cudaGetLastError());
}
void cannotThrow(void *p) NOTHROW {
    THROWING(cudaMemset(p, 0, 4));
    k<<<9, 1>>>(); // stays
}
void declaredForC(void *p) {
    THROWING(cudaMemset(p, 0, 4));
    k<<<10, 1>>>(); // stays
}
struct Buffer {
    void *p;
    Buffer() : p(nullptr) {
        THROWING(cudaMalloc(&p, 4));
        k<<<11, 1>>>(); // becomes: k<<<11, 1>>>(); \n THROWING(cudaGetLastError());
    }
};
void build() { Buffer buffer; }
static void wipe(void *p) {
    THROWING(cudaMemset(p, 0, 4));
    k<<<12, 1>>>(); // stays
}
struct Wiper {
    void *p;
    ~Wiper() {
        gpuErrchk(cudaMemset(p, 0, 4));
        k<<<13, 1>>>(); // stays
        wipe(p);
    }
};
void destroy(void *p) { Wiper wiper{p}; }
cudaError_t inALambda() {
    [] {
        k<<<14, 1>>>(); // stays
    }();
    return cudaSuccess;
}
#ifdef QUIET
void hasTwoHeads() {
#else
cudaError_t hasTwoHeads() {
#endif
    k<<<15, 1>>>(); // stays
#ifndef QUIET
    return cudaSuccess;
#endif
}
