// DEFINE: %{only} = --disable all --enable narrowed-argument,out-of-bounds,incomplete-coverage
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

template <class T> __global__ void takes(T value) {}
__global__ void scale(int n, float factor) {}
__global__ void fill(int *out, unsigned char n) {
    if (threadIdx.x != n) out[threadIdx.x - n] = 1;
}

void integers() {
    size_t count = 5ull << 30;
    scale<<<1, 1>>>(count, 1); // expect: narrowed-argument
    // CHECK: :[[@LINE-1]]:21: error: 'count' is 5368709120, but arrives changed to 1073741824 as the kernel's 'int n'
    // CHECK: note: 'scale' is declared here
    // CHECK: help: check the order of the arguments; if that is right, give the parameter the type
    int width = 40000, below = -200;
    takes<short><<<1, 1>>>(width); // expect: narrowed-argument
    // CHECK: 'width' is 40000, but arrives changed to -25536
    takes<signed char><<<1, 1>>>(below); // expect: narrowed-argument
}

void swapped() {
    float factor = 2.5f;
    int n = 100;
    scale<<<1, 1>>>(factor, n); // expect: narrowed-argument
    // CHECK: :[[@LINE-1]]:21: error: 'factor' is 2.5, but arrives cut to 2 as the kernel's 'int n'
}

void fractionOutOfSight(float step, int n) {
    takes<int><<<1, 1>>>(step); // expect: narrowed-argument
    // CHECK: :[[@LINE-1]]:26: warning: 'step' loses its fraction when it arrives
    takes<int><<<1, 1>>>(n / 2.0); // expect: narrowed-argument
    // CHECK: :[[@LINE-1]]:26: warning: 'n / 2.0' can be 498.5, but arrives cut to 498
}

void onceForALoop() {
    for (int level = 300; level < 304; level++) takes<uint8_t><<<1, 1>>>(level); // expect: narrowed-argument
}

void hidesTheOverrun() {
    int *out, first = 256;
    cudaMalloc(&out, 8 * sizeof(int));
    fill<<<1, 264>>>(out, first); // expect: narrowed-argument
}

void valuesThatFit() {
    size_t count = INT32_MAX;
    int low = -32768, byte = 255;
    takes<int><<<1, 1>>>(count);
    takes<short><<<1, 1>>>(low);
    takes<uint8_t><<<1, 1>>>(byte);
    takes<long long><<<1, 1>>>(low);
}

void masksAndMarkers() {
    int none = -1, byte = 0xff;
    unsigned all = 0xffffffff;
    takes<unsigned><<<1, 1>>>(none);
    takes<uint16_t><<<1, 1>>>(none);
    takes<int><<<1, 1>>>(all);
    takes<signed char><<<1, 1>>>(byte);
}

void saidWithACast(float step) {
    size_t seed = 5ull << 30;
    takes<int><<<1, 1>>>((int)seed);
    takes<int><<<1, 1>>>(static_cast<int>(2.5));
    takes<int><<<1, 1>>>(int(step));
}

void wholeNumbers(int n, float step) {
    takes<int><<<1, 1>>>(1e6);
    takes<int><<<1, 1>>>(n * 2.0);
    takes<int><<<1, 1>>>(ceil(n / 256.0));
    takes<int><<<1, 1>>>(floorf(step));
    takes<int><<<1, 1>>>(pow(2, n));
}

void sizesOutOfSight(size_t n, const std::vector<float> &values) {
    takes<int><<<1, 1>>>(n);
    takes<int><<<1, 1>>>(values.size());
}

void notToAnInteger(double step) {
    takes<float><<<1, 1>>>(0.1);
    takes<float><<<1, 1>>>(step);
    takes<float><<<1, 1>>>(100);
    takes<bool><<<1, 1>>>(256);
}
