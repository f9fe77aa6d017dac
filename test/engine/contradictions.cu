// RUN: %expect %s --disable status,leak
// RUN: exits 1 cuvet check %s --disable status,leak --enable size-limit | FileCheck %s
// Library code that contradicts itself, beside the like code that does not.
#include <cstdio>
#include <cstdlib>
#include <torch/extension.h>
#define T threadIdx.x
#define ID (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define STEP (int)(gridDim.x * blockDim.x)
#define CURRENT 0, at::cuda::getCurrentCUDAStream()

__global__ void strides(float *x, int n) {
    for (int i = ID; i < n; i += STEP) x[i] = 0;
}
// CHECK: the grid of 'strides' is rounded down to no blocks
// CHECK: when 'n' is 1
void roundsDown(float *x, int n) { strides<<<n / 256, 256>>>(x, n); } // expect: incomplete-coverage
void takesAtLeastOne(float *x, int n) { strides<<<std::max(n / 256, 1), 256>>>(x, n); }
void takesOnlyLargeOnes(float *x, int n) {
    if (n >= 256) strides<<<n / 256, 256>>>(x, n);
}

__global__ void ignoresItsCounter(const float *in, float *out) {
    for (int row = 0; row < 32; row += 8) out[threadIdx.y * 32 + T] = in[T]; // expect: incomplete-coverage
    // CHECK: each round of this loop writes the same
}
__global__ void repeatsToBeTimed(const float *in, float *out, int rounds) {
    for (int round = 0; round < rounds; round++) out[T] = in[T];
}
__global__ void updates(const float *in, float *out) {
    for (int row = 0; row < 32; row += 8) out[T] += in[T];
}
__global__ void walksAPointer(float *out) {
    float *at = out + T;
    for (int row = 0; row < 32; row += 8, at += 256) *at = 0;
}

// All threads pass this test or none does, so it keeps none of them in bounds.
__global__ void behindAFlag(const volatile int *skip, float *out) {
    if (*skip) return;
    out[T] = 0; // expect: out-of-bounds
}
__global__ void behindMarks(const int *isInside, float *out) {
    if (isInside[T]) out[T] = 0;
}
void withFlags(const int *flags) {
    float *out;
    cudaMalloc(&out, 31 * sizeof(float));
    behindAFlag<<<1, 32>>>(flags, out);
    behindMarks<<<1, 32>>>(flags, out);
}

// What is not followed rules out a proof, but not an example.
__global__ void withAssembly(float *x, int n) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(0L));
    x[ID] = 0; // expect: out-of-bounds
}
void pastAssembly(float *x, int n) { withAssembly<<<(n + 255) / 256, 256>>>(x, n); }
__global__ void guardedWithAssembly(float *x, int n) { // bounds: undecided
    asm volatile("st.global.f32 [%0], 0f00000000;" ::"l"(x + n));
    if (ID < n) x[ID] = 0;
}
void noProof(float *x, int n) { guardedWithAssembly<<<(n + 255) / 256, 256>>>(x, n); }

__global__ void offByOne(float *x, long n) {
    if (ID <= n) x[ID] = 0; // expect: out-of-bounds
}
void aGivenTensor(torch::Tensor x) {
    offByOne<<<(x.numel() + 255) / 256, 256, CURRENT>>>(x.data_ptr<float>(), x.numel());
}

// The grid's size is no bound, so it does not say how the two tensors are related.
__global__ void eightForEach(float *out, int n) {
    for (int i = ID; i < n; i += STEP) out[8 * i + 1] = 0;
}
void twoGivenTensors(torch::Tensor in, torch::Tensor out) {
    eightForEach<<<(out.numel() + 255) / 256, 256, CURRENT>>>(out.data_ptr<float>(), in.size(0));
}

// A mode is no size, and need not equal one.
__global__ void byMode(const float *in, float *out, int n, int isWide) {
    __shared__ float boxes[64 * 5];
    if (isWide == 1 && T < n) boxes[T * 6] = in[T]; // expect: out-of-bounds
    __syncthreads();
    if (T == 0 && isWide == 1 && n > 0) out[blockIdx.x] = boxes[0];
}
void withAMode(torch::Tensor in, torch::Tensor out, int isWide) {
    byMode<<<(in.size(0) + 63) / 64, 64, CURRENT>>>(in.data_ptr<float>(), out.data_ptr<float>(), in.size(0), isWide);
}

__global__ void rows(float *x, int height, int width) {
    int row = blockIdx.x;
    // CHECK: :[[@LINE+1]]:17: hint: 'row * width' is right only while height * width <= 2147483647
    int first = row * width;
    for (int column = T; column < width; column += 256) x[first + column] = 0;
}
void aTable(float *x, int height, int width) { rows<<<height, 256>>>(x, height, width); }

__global__ void halves(float *total) {
    extern __shared__ float sums[];
    sums[T] = T;
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (T < half) sums[T] += sums[T + half]; // expect: incomplete-coverage
    }
    if (T == 0) *total = sums[0];
}
void sweeps(float *total, float *host) {
    const int sizes[] = {32, 64, 128, 256, 512, 768};
    for (int i = 0; i < 6; i++) {
        halves<<<1, sizes[i], sizes[i] * sizeof(float)>>>(total);
        cudaMemcpy(host, total, sizeof(float), cudaMemcpyDeviceToHost);
        if (*host < 0) exit(1);
    }
}

// An assumption on data covers neither what the code adds to them, nor threads that read one datum.
__global__ void gathersRows(const float *table, const int *rows, float *out, int n, int width) { // bounds: proved
    if (blockIdx.x < n && T < width) out[blockIdx.x * width + T] = table[rows[blockIdx.x] * width + T];
}
__global__ void gathersInARow(const float *table, const int *at, float *out, int n) { // bounds: undecided
    if (ID < n) out[blockIdx.y * n + ID] = table[blockIdx.y * n + at[ID]];
}
__global__ void scatters(const int *at, float *out, int n) { // races: proved
    if (ID < n) out[at[ID]] = ID;
}
__global__ void scattersTwice(const int *at, float *out, int n) { // races: undecided
    if (ID < n) out[blockIdx.y + at[ID]] = ID;
}
__global__ void addsInARow(const int *at, float *out, int n, int stride) { // races: undecided
    if (ID < n) out[blockIdx.y * stride + at[ID]] += 1;
}
__global__ void scattersHalves(const int *at, float *out, int n) { // races: undecided
    if (ID < n) out[at[ID] / 2] = ID;
}
void withHalves(const int *at, float *out, int n) { scattersHalves<<<(n + 255) / 256, 256>>>(at, out, n); }
void withData(const float *table, const int *at, float *out, int n, int width, int stride) {
    if (stride > 65536) return;
    gathersRows<<<n, 256>>>(table, at, out, n, width);
    gathersInARow<<<dim3((n + 255) / 256, width), 256>>>(table, at, out, n);
    scatters<<<(n + 255) / 256, 256>>>(at, out, n);
    scattersTwice<<<dim3((n + 255) / 256, width), 256>>>(at, out, n);
    addsInARow<<<dim3((n + 255) / 256, width), 256>>>(at, out, n, stride);
}

// Whatever its rank, a tensor holds a multiple of its sizes.
__global__ void differences(const float *x, float *y, int n) {
    if (ID < n) y[ID] = x[ID + 1] - x[ID]; // expect: out-of-bounds
}
__global__ void triples(const float *x, float *y, int n) { // bounds: proved
    if (ID < n) y[ID] = x[3 * ID + 1];
}
__global__ void squares(float *x, int n) { // bounds: sampled
    if (ID < n) x[ID * n + n - 1] = 0;
}
void byOneSizeTwice(torch::Tensor x) { squares<<<(x.size(0) + 255) / 256, 256, CURRENT>>>(x.data_ptr<float>(), x.size(0)); }
void bySize(torch::Tensor x, torch::Tensor points, float *y) {
    differences<<<(x.size(0) + 255) / 256, 256, CURRENT>>>(x.data_ptr<float>(), y, x.size(0));
    triples<<<(points.size(0) + 255) / 256, 256, CURRENT>>>(points.data_ptr<float>(), y, points.size(0));
}

// Pointers that are set through a table are not taken for unset once the loop is summarised.
struct Buffers { float *a, *b, *c, *d, *e; };
__global__ void usesTheLast(float *e) { e[T] = 0; }
void throughATable(const int *sizes) {
    Buffers buffers;
    float **table[] = {&buffers.a, &buffers.b, &buffers.c, &buffers.d, &buffers.e};
    float *pool;
    cudaMalloc(&pool, 5 * 32 * sizeof(float));
    for (int i = 0; i < 5; i++) {
        if (sizes[i] < 0) return;
        *table[i] = pool + 32 * i;
    }
    usesTheLast<<<1, 32>>>(buffers.e);
}
