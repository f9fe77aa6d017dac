// RUN: %expect %s --disable status,lifetime --enable size-limit
// RUN: exits 0 cuvet check %s --disable status,lifetime
// RUN: cuvet check %s --disable status,lifetime --enable size-limit --fail-on never | FileCheck %s
#include <cassert>

__global__ void nothing(int n) {}
__global__ void fixedArray(const float *x, int n) {
    __shared__ float row[64];
    // CHECK: 'row[i]' stays in bounds only while n <= 64
    for (int i = threadIdx.x; i < n; i += 32) row[i] = x[i]; // expect: size-limit
}
__global__ void narrowIndex(float *x, int width) {
    // CHECK: is right only while rows * width <= 4294967295
    for (int column = threadIdx.x; column < width; column += 32) x[blockIdx.x * width + column] = 0; // expect: size-limit
}

// CHECK: starts only while 'n' <= 1024
void oneBlock(int n) { nothing<<<1, n>>>(n); } // expect: size-limit
// CHECK: starts only while 'rows' <= 1048560
void tall(int rows) { nothing<<<dim3(1, (rows + 15) / 16), 32>>>(rows); } // expect: size-limit
void shared(int n) { nothing<<<1, 32, n * sizeof(float)>>>(n); } // expect: size-limit
void array(const float *x, int n) { fixedArray<<<1, 32>>>(x, n); }
void table(float *x, int rows, int width) { narrowIndex<<<rows, 32>>>(x, width); }

void stated(int n) {
    assert(n <= 1024);
    nothing<<<1, n>>>(n);
}
void capped(int n) { nothing<<<dim3(n, min(n, 65535)), 32>>>(n); }
