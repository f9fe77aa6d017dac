// RUN: %python %S/fixed.py %s %t
#include <stdlib.h> // becomes: #include <stdlib.h> \n #include <stdio.h>
#ifdef VERBOSE
#include <stdio.h>
#endif

template <int size> __global__ void k(int) {}
#define LAUNCH() k<0><<<1, 1>>>(0)

void plain() {
    k<1><<<1, 1>>>(0); // one // becomes: k<1><<<1, 1>>>(0); // one \n if (cudaError_t error = cudaGetLastError()) \n     fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));
}
void spreadAndSpaced() {
    k<2> << <dim3(1), (8 >> 1)>> >(
    0); // becomes: 0); \n if (cudaError_t error = cudaGetLastError()) \n     fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));
}
void onOneLine(bool b) {
    if (b) k<3><<<1, 1>>>(0); else exit(1); // becomes: if (b) { k<3><<<1, 1>>>(0); if (cudaError_t error = cudaGetLastError()) fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); } else exit(1);
}
void inAMacro() { LAUNCH(); }
void fetchedAndDropped() {
    k<4><<<1, 1>>>(0);
    cudaGetLastError();
}
void inAnExpression(bool b) { b ? (void)0 : k<5><<<1, 1>>>(0), exit(0); }
void inABranchOfAConditional(bool b) {
    if (b)
#ifdef SLOW
        exit(2);
#else
        k<6><<<1, 1>>>(0);
#endif
    else exit(1);
}
