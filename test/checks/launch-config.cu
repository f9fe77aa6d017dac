// DEFINE: %{only} = --disable all --enable launch-config,incomplete-coverage,out-of-bounds
// RUN: %{set-apart} && %expect %{alone} %{only}
// RUN: %expect %{alone} %{only} --cuda-path none
// RUN: exits 1 cuvet check %{alone} %{only} | FileCheck %s
#include <algorithm>
#include <cstdio>

__global__ void work(int *out, int n) {}
__global__ void __launch_bounds__(128) bounded() {}
__global__ void fill(int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i;
}
__global__ void unguarded(int *out) { out[threadIdx.x] = 1; }

static int *onDevice(size_t count) {
    int *p;
    cudaMalloc(&p, count * sizeof(int));
    return p;
}
static int input() {
    int n;
    scanf("%d", &n);
    return n;
}

void blocksCase(int *out) {
    work<<<1, dim3(64, 32)>>>(out, 0); // expect: launch-config
    // CHECK: :[[@LINE-1]]:5: error: 'work' never starts: its blocks have 64x32 = 2048 threads, and the limit is 1024
    work<<<256, 4096>>>(out, 0); // expect: launch-config
    // CHECK: help: the grid and the block look swapped
    bounded<<<1, 129>>>(); // expect: launch-config
    // CHECK: its blocks have 129 threads, and its __launch_bounds__ allow 128
    work<<<1, dim3(1, 1, 65)>>>(out, 0); // expect: launch-config
    // CHECK: its blocks are 65 threads deep in z, and the limit is 64
    work<<<1, dim3(32, 0)>>>(out, 0); // expect: launch-config
    // CHECK: its blocks have no threads in y
}

void grids(int *out) {
    int n = 100, negative = -1;
    work<<<n / 256, 256>>>(out, n); // expect: launch-config
    // CHECK: its grid has no blocks in x
    work<<<dim3(1, 65536), 1>>>(out, n); // expect: launch-config
    // CHECK: its grid has 65536 blocks in y, and the limit is 65535
    work<<<dim3(1, 1, 65536), 1>>>(out, n); // expect: launch-config
    work<<<negative, 1>>>(out, n); // expect: launch-config
    // CHECK: help: check that the count is not negative
    void *arguments[] = {&out, &n};
    cudaLaunchKernel((void *)work, 1, 1025, arguments); // expect: launch-config
}

void inputWithoutALimit() {
    int n = input(), *out = onDevice(n);
    work<<<n / 256, 256>>>(out, n); // expect: launch-config
    // CHECK: :[[@LINE-1]]:5: warning: 'work' never starts
    // CHECK: note: when 'n' is
    work<<<1, n>>>(out, n);
}

void hidesWhatTheKernelWouldDo() {
    unguarded<<<1, 2048>>>(onDevice(100)); // expect: launch-config
    fill<<<1, 2048>>>(onDevice(4096), 4096); // expect: launch-config
}

void roundingIsTheDeeperCause() {
    int n = input();
    fill<<<n / 256, 256>>>(onDevice(n), n); // expect: incomplete-coverage
}

void atTheLimits(int *out) {
    work<<<1, 1024>>>(out, 0);
    work<<<1, dim3(32, 32)>>>(out, 0);
    work<<<1, dim3(4, 4, 64)>>>(out, 0);
    work<<<dim3(1, 65535, 65535), 1>>>(out, 0);
    work<<<2147483647, 1>>>(out, 0);
    bounded<<<1, dim3(16, 8)>>>();
}

void roundedUp() {
    int n = input();
    work<<<(n + 255) / 256, 256>>>(onDevice(n), n);
}

void guarded() {
    int n = input();
    if (n < 1 || n > 1024) return;
    work<<<1, n>>>(onDevice(n), n);
}

void clampedCase() {
    int n = input();
    work<<<1, std::min(n, 1024)>>>(onDevice(n), n);
}

void skippedWhenEmpty(int *out) {
    for (int blocks = 4; blocks >= 0; blocks--)
        if (blocks > 0) work<<<blocks, 32>>>(out, 0);
}

void theUserChoosesTheBlock() { work<<<1, input()>>>(onDevice(64), 64); }

void sizeOutOfSight(int n) { work<<<1, n>>>(onDevice(n), n); }

int rejectedAndChecked() {
    int n = input();
    work<<<1, n>>>(onDevice(n), n);
    return cudaGetLastError() != cudaSuccess;
}

void checkTheLaunch();
void checkedOutOfSight() {
    int n = input();
    work<<<1, n>>>(onDevice(n), n);
    checkTheLaunch();
}

void askedOfTheDevice(int *out) {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    work<<<properties.multiProcessorCount, properties.maxThreadsPerBlock>>>(out, 0);
    int blocks, threads;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, work);
    work<<<blocks, threads>>>(out, 0);
}

int readHeader(), readPixels(), checkSum();
static int widthOrZero() {
    if (readHeader() || readPixels() || checkSum()) return 0;
    return 640;
}
__global__ void forEachColumn() {}
void emptyOnlyIfReadingFails() { forEachColumn<<<widthOrZero() / 16, 16>>>(); }
