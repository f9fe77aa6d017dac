// RUN: %expect %s --disable status,lifetime
// RUN: exits 1 cuvet check %s --disable status,lifetime --show-kernels | FileCheck %s
// Library code, whose sizes are parameters: a proof, or an example that breaks it.
#include <cassert>
#include <cooperative_groups.h>
#define T threadIdx.x
#define ID (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define BLOCKS(n) (((n) + 255) / 256)

// CHECK: 'y[i]' writes past the end of 'y'
// CHECK: thread 1 uses element 1, and the last is element 0
// CHECK: when 'n' is 1
__global__ void unguarded(const float *x, float *y, int n) { int i = ID; y[i] = 2 * x[i]; } // bounds: faulty // expect: out-of-bounds
__global__ void offByOne(float *y, int n) { if (ID <= n) y[ID] = 0; } // bounds: faulty // expect: out-of-bounds
__global__ void roundedDown(float *y, int n) { if (ID < n) y[ID] = 0; }
// CHECK: reaches only 256 of the 257 elements of 'y'
// CHECK: kernel: 'scale'
// CHECK: assumes: 'x' holds n floats
// CHECK: assumes: 'y' holds n floats
__global__ void scale(const float *x, float *y, int n) { if (ID < n) y[ID] = 2 * x[ID]; } // bounds: proved races: proved
__global__ void unguardedShares(float *y, int share) { // bounds: faulty
    for (int j = 0; j < share; ++j) y[T * share + j] = 0; // expect: out-of-bounds
}
__global__ void wholeTiles(const float *x, float *y, int depth) {
    for (int k = 0; k < depth; k += 256) y[ID] += x[k + T];
}
__global__ void exactDivision(float *y) { y[ID] = 0; } // bounds: proved races: proved
__global__ void oneMoreByDesign(int *y, int n) { if (ID <= n) y[ID] = 0; } // bounds: proved races: proved
__global__ void gridStride(float *y, int n) { // bounds: proved races: proved
    for (int i = ID; i < n; i += gridDim.x * blockDim.x) y[i] += 1;
}
__global__ void blockStride(float *y, int n) { // races: faulty
    for (int i = ID; i < n; i += blockDim.x) y[i] += 1; // expect: same-address-write
}
// CHECK: kernel: 'pitched'
// CHECK: assumes: pitch >= width
__global__ void pitched(float *y, int width, int pitch) { // bounds: proved races: proved
    if (ID < width) y[blockIdx.y * pitch + ID] = ID;
}
__global__ void wrongRowLength(float *y, int width, int height) { // races: faulty
    int row = blockIdx.y;
    if (ID < width && row < height) y[row * height + ID] = row; // expect: same-address-write
}
// CHECK: kernel: 'digits'
// CHECK: assumes: 'y' holds height * width floats
__global__ void digits(float *y, int width, int height) { // bounds: proved
    if (ID < width * height) y[ID % width * height + ID / width] = 0;
}
__global__ void tiles(const float *x, float *y, int n) { // bounds: proved races: proved
    __shared__ float tile[256];
    float sum = 0;
    for (int start = 0; start < n; start += 256) {
        tile[T] = start + T < n ? x[start + T] : 0;
        cooperative_groups::this_thread_block().sync();
        for (int k = 0; k < 256; ++k) sum += tile[k];
        __syncthreads();
    }
    if (ID < n) y[ID] = sum;
}
__global__ void tilesWithOneBarrier(const float *x, float *y, int n) { // races: faulty
    __shared__ float tile[256];
    float sum = 0;
    for (int start = 0; start < n; start += 256) {
        tile[T] = start + T < n ? x[start + T] : 0;
        __syncthreads();
        sum += tile[255 - T]; // expect: data-race
    }
    if (ID < n) y[ID] = sum;
}
__global__ void roundsInFloat(const float *x, int n) { // bounds: proved races: proved
    __shared__ float tile[256];
    for (int round = 0; round < ceilf(n / 256.0f); ++round) {
        __syncthreads();
        if (round * 256 + T < n) tile[(T + round) % 256] = x[round * 256 + T];
    }
}
__global__ void halvesAnyBlock(float *y) { // bounds: proved races: proved
    extern __shared__ float part[];
    part[T] = T;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (T < half) part[T] += part[T + half];
    }
    if (T == 0) y[blockIdx.x] = part[0];
}
// CHECK: kernel: 'fixedArray'
// CHECK: assumes: n <= 64
__global__ void fixedArray(const float *x, int n) { // bounds: proved
    __shared__ float row[64];
    for (int i = T; i < n; i += 256) row[i] = x[i];
}
// CHECK: kernel: 'scatter'
// CHECK: assumes: the indices of 'y' that come from data all differ
__global__ void scatter(float *y, const int *to, int n) { if (ID < n) y[to[ID]] = ID; } // bounds: proved races: proved
__global__ void scatterAdd(float *y, const int *to, int n) { if (ID < n) y[to[ID]] += 1; } // races: undecided

// Nothing here may be proved.
__global__ void beforeItsPointer(const float *x, float *y, int n) { if (ID < n) y[ID] = x[ID - 1]; } // bounds: undecided
__global__ void wrapsBelowZero(float *y, int n) { if (T < 2 && n == 77777) (y + 1)[T - 1] = 0; } // bounds: undecided
__global__ void hashed(float *y, int n) { if (ID < n) y[(ID * 2654435761u) >> 8] = ID; } // bounds: undecided
__global__ void signIsTested(const int *x, int shift) { // bounds: undecided
    __shared__ int row[256];
    if (shift < 0) row[T + x[T]] = 1;
}

void runUnguarded(const float *x, float *y, int n) { unguarded<<<BLOCKS(n), 256>>>(x, y, n); }
void runOffByOne(float *y, int n) { offByOne<<<BLOCKS(n), 256>>>(y, n); }
void runRoundedDown(float *y, int n) { roundedDown<<<n / 256, 256>>>(y, n); } // expect: incomplete-coverage
void launchFlatKernels(const float *x, float *y, int *z, const int *to, int n) {
    scale<<<BLOCKS(n), 256>>>(x, y, n);
    exactDivision<<<n / 256, 256>>>(y);
    unguardedShares<<<1, 256>>>(y, BLOCKS(n));
    oneMoreByDesign<<<n / 256 + 1, 256>>>(z, n);
    gridStride<<<64, 256>>>(y, n);
    blockStride<<<64, 256>>>(y, n);
    tiles<<<BLOCKS(n), 256>>>(x, y, n);
    tilesWithOneBarrier<<<BLOCKS(n), 256>>>(x, y, n);
    fixedArray<<<1, 256>>>(x, n);
    roundsInFloat<<<1, 256>>>(x, n);
    scatter<<<BLOCKS(n), 256>>>(y, to, n);
    scatterAdd<<<BLOCKS(n), 256>>>(y, to, n);
    beforeItsPointer<<<BLOCKS(n), 256>>>(x, y, n);
    hashed<<<BLOCKS(n), 256>>>(y, n);
    signIsTested<<<1, 256>>>(to, n);
}
void launchOnWholeTiles(float *y, int n, int depth) {
    float *x;
    cudaMallocManaged(&x, depth * sizeof(float));
    cudaMemset(x, 0, depth * sizeof(float));
    wholeTiles<<<n / 256, 256>>>(x, y, depth);
}
void launchRareKernels(float *y, int n) { wrapsBelowZero<<<1, 32>>>(y, n); }
void launchTableKernels(float *y, int width, int height, int pitch) {
    pitched<<<dim3(BLOCKS(width), height), 256>>>(y, width, pitch);
    wrongRowLength<<<dim3(BLOCKS(width), height), 256>>>(y, width, height);
    digits<<<BLOCKS(width * height), 256>>>(y, width, height);
}
void launchAnyBlockKernels(float *y, int blocks, int threads) { halvesAnyBlock<<<blocks, threads, threads * sizeof(float)>>>(y); }
