// RUN: %expect %s --disable status,lifetime
// What the host walk leaves out, or takes for granted, is no part of a proof.
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#define T threadIdx.x

__global__ void afterAFileIsMissing(int *a) { a[T] = 1; } // bounds: sampled
__global__ void afterANullTest(int *a) { a[T] = 1; } // bounds: sampled
__global__ void afterASwitch(int *a) { a[T] = 1; } // bounds: sampled
__global__ void sizedByAStatus(int *a) { a[T] = 1; } // bounds: sampled
__global__ void afterAnErrorExit(int *a) { a[T] = 1; } // bounds: proved
__global__ void sizedByACallback(int *a) { a[T] = 1; } // bounds: undecided
__global__ void partlyRegistered(int *a) { a[3000 + T] = 1; } // bounds: undecided
__global__ void registeredTwice(int *a, int *b) { a[T] = b[63 - T]; } // races: faulty // expect: data-race
__global__ void wideAtomic(int *a) { // races: faulty
    if (T == 0) atomicAdd((unsigned long long *)a, 1ull);
    if (T == 32) a[1] = 3; // expect: data-race
}
__global__ void printsWhatOthersWrite(int *a) { // races: undecided
    if (T == 0) printf("%s", (char *)a);
    else a[T] = 65;
}
__global__ void lastArrivalGoesOn(int *arrivals, int *out) {
    for (int node = T + 2; node > 1;)
        if (atomicAdd(&arrivals[node /= 2], 1) == 0) return;
    *out = T;
}
__global__ void handedFromLaneToLane(int *out) {
    __shared__ int value;
    if (T == 0) value = 1;
    if (T < 2) __syncwarp(3);
    if (T == 1 || T == 2) __syncwarp(6);
    if (T == 2) *out = value;
}

static int *buffer() {
    int *a;
    cudaMalloc(&a, 256);
    cudaMemset(a, 0, 256);
    return a;
}
void file() {
    int n = 64;
    if (!fopen("sizes", "r")) n = 128;
    afterAFileIsMissing<<<1, n>>>(buffer());
}
void null() {
    int *a = nullptr;
    cudaMalloc(&a, 1ull << 40);
    if (!a) cudaMalloc(&a, 16);
    afterANullTest<<<1, 64>>>(a);
}
void choice() {
    int n = 64;
    switch (cudaSetDevice(7)) {
    case cudaSuccess: break;
    default: n = 128;
    }
    afterASwitch<<<1, n>>>(buffer());
}
void arithmetic() { sizedByAStatus<<<1, 64 + 64 * (cudaSetDevice(7) != cudaSuccess)>>>(buffer()); }
void exits() {
    if (!malloc(4)) exit(1);
    afterAnErrorExit<<<1, 64>>>(buffer());
}
static int threads;
static void *grow(void *) { threads = 128; return nullptr; }
void callback() {
    pthread_t other;
    threads = 64;
    pthread_create(&other, nullptr, grow, nullptr);
    pthread_join(other, nullptr);
    sizedByACallback<<<1, threads>>>(buffer());
}
void registers() {
    static int part[4096], whole[64];
    int *alias;
    cudaHostRegister(part, 4096, 0);
    partlyRegistered<<<1, 64>>>(part);
    cudaHostRegister(whole, sizeof whole, 0);
    cudaHostGetDevicePointer(&alias, whole, 0);
    registeredTwice<<<1, 64>>>(alias, whole);
}
void others() {
    wideAtomic<<<1, 64>>>(buffer());
    printsWhatOthersWrite<<<1, 64>>>(buffer());
    lastArrivalGoesOn<<<1, 2>>>(buffer(), buffer());
    handedFromLaneToLane<<<1, 64>>>(buffer());
}
