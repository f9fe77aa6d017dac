// DEFINE: %{only} = --disable all --enable incomplete-coverage,uninitialized-memory,same-address-write
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cmath>
#include <cstdio>
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void fill(int *out, int n) {
    int i = ID;
    if (i < n) out[i] = 1;
}
__global__ void byThread(int *out, int n) {
    if (threadIdx.x < n) out[threadIdx.x] = 1;
}
__global__ void image(int *out, int width, int height) {
    int x = ID, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = 1;
}
__global__ void unguarded(int *out) { out[ID] = 1; }
__global__ void ignoresTheBlock(int *out) { out[threadIdx.x] = 1; }

__global__ void plusForTimes(int *out) { out[blockIdx.x + threadIdx.x] = 1; } // expect: incomplete-coverage
// CHECK: :[[@LINE-1]]:42: error: the index of {{.*}} is 'blockIdx.x + threadIdx.x', which leaves elements without a thread
__global__ void gridForBlock(int *out) { out[blockIdx.x * gridDim.x + threadIdx.x] = 1; } // expect: incomplete-coverage

static int *onDevice(size_t count) {
    int *p;
    cudaMalloc(&p, count * sizeof(int));
    return p;
}

void guardsThatNoThreadReaches() {
    fill<<<1000 / 256, 256>>>(onDevice(1000), 1000); // expect: incomplete-coverage
    // CHECK: :[[@LINE-1]]:5: error: with 3 blocks of 256 threads, '{{.*}}' reaches only 768 of the 1000 elements of 'out'
    // CHECK: note: the index stays below 768, though this allows up to 999
    // CHECK: help: integer division rounds down
    fill<<<ceil(900 / 256), 256>>>(onDevice(900), 900); // expect: incomplete-coverage
    fill<<<1, 256>>>(onDevice(4096), 4096); // expect: incomplete-coverage
    // CHECK: or let each thread go on in steps of 'gridDim.x * blockDim.x'
    byThread<<<4, 64>>>(onDevice(256), 256); // expect: incomplete-coverage
    // CHECK: help: use 'blockIdx.x * blockDim.x + threadIdx.x' as the index
    byThread<<<256, 1>>>(onDevice(256), 256); // expect: incomplete-coverage
    // CHECK: '<<<n, 1>>>' needs blockIdx.x
    image<<<dim3(2, 4), dim3(16, 16)>>>(onDevice(64 * 32), 64, 32); // expect: incomplete-coverage
    // CHECK: reaches only 32 of the 64 positions in x
    // CHECK: x and y may be swapped
}

void withoutAGuard(int *host) {
    ignoresTheBlock<<<4, 64>>>(onDevice(256)); // expect: incomplete-coverage
    // CHECK: writes only 64 of the 256 elements of 'out', since it never uses blockIdx.x
    int *out = onDevice(1000);
    unguarded<<<1000 / 256, 256>>>(out); // expect: incomplete-coverage
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}} writes only 768 of the 1000 elements
    cudaMemcpy(host, out, 1000 * sizeof(int), cudaMemcpyDeviceToHost);
    plusForTimes<<<4, 64>>>(onDevice(256));
    gridForBlock<<<4, 64>>>(onDevice(256));
}

void forSomeInputs() {
    int n;
    scanf("%d", &n);
    fill<<<n / 256, 256>>>(onDevice(n), n); // expect: incomplete-coverage
    // CHECK: :[[@LINE-1]]:5: warning:
    // CHECK: note: when 'n' is
}

__global__ void gridStride(int *out, int n) {
    for (int i = ID; i < n; i += gridDim.x * blockDim.x) out[i] = 1;
}
__global__ void twoEach(int *out, int n) {
    int i = ID, j = i + gridDim.x * blockDim.x;
    if (i < n) out[i] = 1;
    if (j < n) out[j] = 1;
}
__global__ void scatter(const int *to, int *out, int n) {
    if (ID < n) out[to[ID]] = 1;
}
__global__ void from(int *out, int first, int n) {
    int i = first + ID;
    if (i < n) out[i] = 1;
}
__global__ void tail(int *out, int first) { out[first + threadIdx.x] = 1; }
__global__ void slidingWindow(const int *in, int *out) { out[ID] = in[blockIdx.x + threadIdx.x]; }
__global__ void squareMatrix(int *out) { out[blockIdx.x * gridDim.x + threadIdx.x] = 1; }
__global__ void rows(int *out, int pitch) { out[blockIdx.x * pitch + threadIdx.x] = 1; }
__device__ void finishTheRest(int *out);
__global__ void helpedOutOfSight(int *out, int n) {
    if (ID < n) out[ID] = 1;
    finishTheRest(out);
}

void allIsCovered(const int *in, int n) {
    fill<<<(1000 + 255) / 256, 256>>>(onDevice(1000), 1000);
    fill<<<(n + 255) / 256, 256>>>(onDevice(n), n);
    fill<<<ceil(900 / 256.0), 256>>>(onDevice(900), 900);
    image<<<dim3(4, 2), dim3(16, 16)>>>(onDevice(64 * 32), 64, 32);
    gridStride<<<2, 64>>>(onDevice(100000), 100000);
    twoEach<<<2, 64>>>(onDevice(256), 256);
    slidingWindow<<<4, 64>>>(in, onDevice(256));
    squareMatrix<<<32, 32>>>(onDevice(32 * 32));
    rows<<<64, 32>>>(onDevice(64 * 64), 64);
}

void notKnown(const int *to, int *out, int blocks) {
    scatter<<<2, 64>>>(to, onDevice(1000), 1000);
    fill<<<1, 64>>>(out, 1000);
    fill<<<blocks, 64>>>(onDevice(1000), 1000);
}

void spareRoom(int *host) {
    fill<<<1, 256>>>(onDevice(4096), 256);
    int *out = onDevice(1000), *withTotal = onDevice(257);
    unguarded<<<1000 / 256, 256>>>(out);
    cudaMemcpy(host, out, 768 * sizeof(int), cudaMemcpyDeviceToHost);
    unguarded<<<257 / 256, 256>>>(withTotal);
    cudaMemcpy(host, withTotal, 257 * sizeof(int), cudaMemcpyDeviceToHost);
}

void inSeveralLaunches(int *host) {
    int *warmed = onDevice(1024), *parts = onDevice(1024), *rest = onDevice(1000);
    fill<<<1, 32>>>(warmed, 1024);
    fill<<<4, 256>>>(warmed, 1024);
    for (int first = 0; first < 1024; first += 256) from<<<1, 256>>>(parts, first, 1024);
    unguarded<<<1000 / 256, 256>>>(rest);
    tail<<<1, 1000 % 256>>>(rest, 768);
    cudaMemcpy(host, rest, 1000 * sizeof(int), cudaMemcpyDeviceToHost);
}

void finishedOutOfSight() { helpedOutOfSight<<<1, 64>>>(onDevice(1000), 1000); }

__global__ void inPairs(int *out, int n) {
    int i = 2 * ID;
    if (i < n) out[i] = out[i + 1] = 1;
}
__global__ void equalShares(int *out, int n) {
    int share = n / (gridDim.x * blockDim.x);
    for (int k = 0; k < share; k++) out[ID * share + k] = 1;
}
__global__ void picture(int *out, int width, int height) {
    int x = ID, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) out[y * width + x] = 1;
}
void severalElementsEach(int *host) {
    inPairs<<<8, 64>>>(onDevice(1000), 1000);
    inPairs<<<4, 64>>>(onDevice(1000), 1000); // expect: incomplete-coverage
    int *even = onDevice(1024), *odd = onDevice(1000);
    equalShares<<<2, 64>>>(even, 1024);
    equalShares<<<2, 64>>>(odd, 1000); // expect: incomplete-coverage
    cudaMemcpy(host, even, 1024 * sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(host, odd, 1000 * sizeof(int), cudaMemcpyDeviceToHost);
}
void sidesFromInputs() {
    int width, height;
    scanf("%d %d", &width, &height);
    dim3 block(16, 16), right((width + 15) / 16, (height + 15) / 16), swapped(right.y, right.x);
    picture<<<right, block>>>(onDevice(width * height), width, height);
    picture<<<swapped, block>>>(onDevice(width * height), width, height); // expect: incomplete-coverage
}

void oneSideOfASquare() {
    picture<<<dim3(4, 8), dim3(16, 16)>>>(onDevice(128 * 128), 128, 128); // expect: incomplete-coverage
}

__global__ void oneThreadAtAFixedPlace(int *out) {
    if (ID == 0) out[32] = 1;
}
void aNumberThatLooksLikeASlip() { oneThreadAtAFixedPlace<<<2, 32>>>(onDevice(64)); }

int unknownSize();
int *unknownBuffer();
__global__ void forgetsItsBlock(int *out) { out[threadIdx.x] = 1; }
__global__ void drawsItsWork(int *out, int *next) { out[atomicAdd(next, 1) + threadIdx.x] = 1; }
__global__ void asksTheHardware(int *out) {
    unsigned block;
    asm("mov.u32 %0, %%ctaid.x;" : "=r"(block));
    out[block * blockDim.x + threadIdx.x] = 1;
}
void blocksThatAllDoTheSame() {
    forgetsItsBlock<<<unknownSize() / 64, 64>>>(unknownBuffer()); // expect: incomplete-coverage
    drawsItsWork<<<unknownSize() / 64, 64>>>(unknownBuffer(), unknownBuffer());
    asksTheHardware<<<unknownSize() / 64, 64>>>(unknownBuffer());
}

__global__ void oneChannel(int *out, int n, int channel) {
    if (ID < n) out[ID * 3 + channel] = 1;
}
__global__ void onePart(int *out, int n, int start) {
    if (start + ID < n) out[start + ID] = 1;
}
void runsThatDifferInAnArgument() {
    int *image = onDevice(3 * 100), *line = onDevice(256);
    for (int channel = 0; channel < 3; ++channel)
        oneChannel<<<100 / 64, 64>>>(image, 100, channel); // expect: incomplete-coverage
    for (int start = 0; start < 256; start += 64) onePart<<<1, 64>>>(line, 256, start);
}
