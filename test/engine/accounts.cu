// RUN: %expect %s --disable status,lifetime
// RUN: %expect %s --disable status,lifetime --cuda-path none
// RUN: exits 1 cuvet check %s --disable status,lifetime --show-kernels | FileCheck %s
// What the sampled walk can say alone. Assembly keeps the symbolic walk out.
#include <cstdio>
#include <cstdlib>
#include <string>
#define UNPROVED asm("")
#define T threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void everyThread(const int *in, int *out) { // bounds: proved races: proved
    if (in[ID] > 0) out[ID] = 1;
}
__global__ void largeGrid(int *out) { UNPROVED; out[ID] = 1; } // bounds: sampled races: sampled
// CHECK: kernel: 'largeGrid'
// CHECK: only some of the grid's blocks were walked
__global__ void longLoop(int *out) { // bounds: sampled races: sampled
    UNPROVED;
    for (int i = T; i < 1 << 20; i += 64) out[i] = i;
}
__global__ void sizedByInput(int *out, int n) { // bounds: sampled races: sampled
    UNPROVED;
    if (ID < n) out[ID] = 1;
}
__global__ void indexFromData(const int *in, int *out) { out[in[T]] = 1; } // bounds: undecided races: undecided
// CHECK: kernel: 'indexFromData'
// CHECK: line [[@LINE-2]]: the index of 'out' comes from data
__global__ void readsAtAnIndexFromData(const int *in, int *out) { out[T] = in[in[T]]; } // bounds: undecided races: proved
__global__ void steeredByKnownData(const int *zeros, int *out) { // bounds: sampled races: sampled
    if (zeros[T] != 0) out[1 << 24] = T;
}
__global__ void localIndexFromData(const int *in, int *out) { // bounds: undecided
    int table[4] = {1, 2, 3, 4};
    out[T] = table[in[T]];
}
__global__ void neitherLessNorNot(const float *in, int *out) { // bounds: sampled
    if (in[T] < 1) return;
    if (in[T] >= 1) return;
    out[1 << 24] = 1;
}
__global__ void overruns(int *out) { out[(1 << 20) + T] = 1; } // bounds: faulty // expect: out-of-bounds
__global__ void races(int *out) { out[0] = T; } // bounds: proved races: faulty // expect: same-address-write
__global__ void neverLaunched(int *out) { out[ID] = 1; } // bounds: undecided races: sampled
__global__ void oneOfTwoLaunchesIsLarge(int *out) { UNPROVED; out[ID] = 1; } // bounds: sampled
template <int Extra> __global__ void oneInstanceOverruns() { // bounds: faulty
    __shared__ int tile[64];
    tile[T + Extra] = 1; // expect: out-of-bounds
}
__global__ void behindAnOddTest(int *out) { // bounds: undecided
    if (blockIdx.x * blockIdx.x % 10007 == 1234) out[ID] = 1;
    UNPROVED;
}
// CHECK: kernel: 'behindAnOddTest'
// CHECK: none of the threads that were walked comes here
__global__ void handsMemoryToALibrary(float *out) { sincosf(T, out + T, out + 64 + T); } // bounds: undecided
__global__ void storesInAssembly(int *out) { // bounds: undecided races: undecided
    asm volatile("st.global.u32 [%0], 1;" ::"l"(out));
}
__global__ void intoTheNextMember(int *out) { // bounds: undecided
    __shared__ struct { int first[63], second[64]; } both;
    both.first[T] = 1;
}
__global__ void oneOfTwoStores(const int *in, int *out) { // races: faulty
    if (in[0] > 0) out[0] = T; // expect: same-address-write
    else out[0] = 0;
}
struct Marks { unsigned isSeen : 1, depth : 31; };
__global__ void neighbouringBitFields(Marks *marks) { // races: undecided
    if (T < 32) marks[T].isSeen = 1;
    else marks[T - 32].depth = T;
}
__global__ void oneNumberInTwoWidths(int *out) { // races: undecided
    if (T == 0) *(long long *)out = 5;
    if (T == 32) out[1] = 5;
}
__global__ void printsAnArray() { // bounds: undecided
    char unended[2] = {'a', 'b'};
    printf("%s", unended);
}
__global__ void afterAHandler(int *out) { out[T] = 1; } // bounds: sampled
__global__ void afterAFallback(int *out) { out[T] = 1; } // bounds: sampled
__global__ void afterAnExit(int *out) { out[T] = 1; } // bounds: proved
__global__ void alsoFromACallback(int *out) { out[T] = 1; } // bounds: sampled
__global__ void oneOfTwoBuffers(const int *in, int *out) { out[T] = in[63 - T]; } // races: undecided
__global__ void givenBuffers(const int *in, int *out) { out[T] = in[63 - T]; } // bounds: proved races: proved
// CHECK: kernel: 'givenBuffers'
// CHECK: assumes: separate pointers do not overlap

static int *global, threads = 64;
static void atTheEnd() { alsoFromACallback<<<1, threads>>>(global); }
void library(int *a, int *b, bool isFirst) {
    oneOfTwoBuffers<<<1, 64>>>(isFirst ? a : b + 1, b);
    givenBuffers<<<1, 64>>>(a, b);
}

void recovers(const char *text) {
    int *out, count = 64;
    cudaMalloc(&out, 64 * sizeof(int));
    try { std::stoi(text); } catch (...) { count = 128; }
    afterAHandler<<<1, count>>>(out);
}
void fallsBack() {
    int *out;
    if (cudaMalloc(&out, 1ull << 40) != cudaSuccess) cudaMalloc(&out, 4);
    afterAFallback<<<1, 64>>>(out);
}
void givesUp(const char *text) {
    int *out;
    try { std::stoi(text); } catch (...) { exit(1); }
    if (cudaError_t status = cudaMalloc(&out, 256)) { puts(cudaGetErrorString(status)); exit(1); }
    afterAnExit<<<1, 64>>>(out);
}

int main(int argc, char **argv) {
    int *in, *out, *zeros, *sized;
    const int n = argc > 1 ? atoi(argv[1]) : 50;
    cudaMallocManaged(&in, 128 * sizeof(int));
    fread(in, sizeof(int), 128, stdin);
    cudaMalloc(&out, sizeof(int) << 20);
    cudaMalloc(&sized, n * sizeof(int));
    cudaMalloc(&zeros, 64 * sizeof(int));
    cudaMemset(zeros, 0, 64 * sizeof(int));
    everyThread<<<2, 64>>>(in, out);
    largeGrid<<<4096, 256>>>(out);
    longLoop<<<1, 64>>>(out);
    sizedByInput<<<(n + 63) / 64, 64>>>(sized, n);
    indexFromData<<<1, 64>>>(in, out);
    readsAtAnIndexFromData<<<1, 64>>>(in, out);
    steeredByKnownData<<<1, 64>>>(zeros, out);
    localIndexFromData<<<1, 64>>>(in, out);
    neitherLessNorNot<<<1, 64>>>((float *)in, out);
    overruns<<<1, 64>>>(out);
    races<<<1, 64>>>(out);
    oneOfTwoLaunchesIsLarge<<<1, 64>>>(out);
    oneOfTwoLaunchesIsLarge<<<4096, 256>>>(out);
    oneInstanceOverruns<0><<<1, 64>>>();
    oneInstanceOverruns<1><<<1, 64>>>();
    behindAnOddTest<<<4096, 256>>>(out);
    handsMemoryToALibrary<<<1, 64>>>((float *)out);
    storesInAssembly<<<1, 64>>>(out);
    intoTheNextMember<<<1, 64>>>(out);
    oneOfTwoStores<<<1, 64>>>(in, out);
    neighbouringBitFields<<<1, 64>>>((Marks *)out);
    oneNumberInTwoWidths<<<1, 64>>>(out);
    printsAnArray<<<1, 1>>>();
    global = out;
    atTheEnd();
    atexit(atTheEnd);
}
