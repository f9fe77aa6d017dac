// RUN: %python %S/fixed.py %s %t
// Where a check may stand, and how it is laid out.
#include <stdlib.h> // becomes: #include <stdlib.h> \n #include <stdio.h>
#ifdef VERBOSE
#include <stdio.h>
#endif

template <int size> __global__ void k(int) {}
#define LAUNCH() k<0><<<1, 1>>>(0)

cudaError_t spreadAndSpaced() {
    k<2> << <dim3(1), (8 >> 1)>> >(
    0); // becomes: 0); \n if (cudaError_t error = cudaGetLastError()) \n     return error;
    return cudaSuccess;
}
cudaError_t onOneLine(bool b) {
    if (b) k<3><<<1, 1>>>(0); else b = true; // becomes: if (b) { k<3><<<1, 1>>>(0); if (cudaError_t error = cudaGetLastError()) return error; } else b = true;
    return cudaSuccess;
}
cudaError_t inAMacro() {
    LAUNCH(); // stays
    return cudaSuccess;
}
cudaError_t afterACast() {
    (void)k<4><<<1, 1>>>(0); // stays
    return cudaSuccess;
}
cudaError_t inAnExpression(bool b) {
    b ? (void)0 : k<5><<<1, 1>>>(0), b = true; // stays
    return cudaSuccess;
}
cudaError_t inABranchOfAConditional(bool b) {
    if (b)
#ifdef SLOW
        exit(2);
#else
        k<6><<<1, 1>>>(0); // stays
#endif
    else b = true;
    return cudaSuccess;
}
int main() {
    auto later = [] {
        k<7><<<1, 1>>>(0); // stays
    };
    if (rand() % 2) {
        later();
        return 0;
    }
    k<1><<<1, 1>>>(0); // one // becomes: k<1><<<1, 1>>>(0); // one \n if (cudaError_t error = cudaGetLastError()) { \n     fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); \n     return 1; \n }
}
