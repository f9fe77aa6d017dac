// DEFINE: %{only} = --disable all --enable barrier-divergence,data-race
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void insideAGuard(int *out, int n) {
    if (ID < n) {
        __syncthreads(); // expect: barrier-divergence
        // CHECK: :[[@LINE-1]]:9: error: only some threads of the block come to this barrier
        // CHECK: note: launched here with 2 blocks of 64 threads; thread 0 of block 1 waits there, but thread 36 has gone past it
    }
    out[ID] = 1;
}
__global__ void oneInEachBranch(int *out) {
    __shared__ int tile[64];
    if (threadIdx.x < 32) {
        tile[threadIdx.x] = ID;
        __syncthreads(); // expect: barrier-divergence
        // CHECK: thread 32 is at another barrier
        // CHECK: note: thread 32 waits here
    } else {
        __syncthreads();
        tile[threadIdx.x] = ID;
    }
    out[ID] = tile[63 - threadIdx.x];
}
__global__ void unevenRounds(int *out, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads(); // expect: barrier-divergence
    out[ID] = 1;
}
__global__ void byOwnData(const int *in, int *out) {
    if (in[ID] > 0) __syncthreads(); // expect: barrier-divergence
    // CHECK: :[[@LINE-1]]:21: warning: whether a thread comes to this barrier depends on its own data
    // CHECK: note: the two can part here
    out[ID] = 1;
}
__global__ void ofAGroup(int *out) {
    auto block = cg::this_thread_block();
    if (block.thread_rank() % 2 == 0) block.sync(); // expect: barrier-divergence
    out[ID] = 1;
}
__global__ void thatCounts(int *out) {
    int count = 0;
    if (threadIdx.x < 8) count = __syncthreads_count(1); // expect: barrier-divergence
    out[ID] = count;
}
__global__ void noLaunchInSight(int *out) {
    if (threadIdx.x == 0) __syncthreads(); // expect: barrier-divergence
    // CHECK: :[[@LINE-1]]:27: warning:
    // CHECK: note: the launch's shape is not known
    out[ID] = 1;
}

__global__ void onlyTheWorkIsGuarded(int *out, int n) {
    for (int first = 0; first < n; first += blockDim.x) {
        if (first + threadIdx.x < n) out[ID] += 1;
        __syncthreads();
    }
}
__global__ void guardThatAllPass(int *out, int n) {
    if (ID < n) __syncthreads();
    out[ID] = 1;
}
__global__ void theSameForTheBlock(const int *in, int *out, int mode) {
    if (blockIdx.x == 0) __syncthreads();
    if (mode > 0) __syncthreads();
    if (in[blockIdx.x] > 0) __syncthreads();
    for (int round = 0; round < in[0]; round++) __syncthreads();
    out[ID] = 1;
}
__global__ void agreedInSharedMemory(const int *in, int *out) {
    __shared__ int isWanted;
    if (threadIdx.x == 0) isWanted = in[ID];
    __syncthreads();
    if (isWanted) __syncthreads();
    out[ID] = 1;
}
__global__ void agreedByAVote(int *data) {
    while (__syncthreads_or(data[ID] > 0)) {
        data[ID] /= 2;
        __syncthreads();
    }
}
// A barrier does not wait for threads that have ended.
__global__ void returnsEarly(int *out, int n) {
    if (ID >= n) return;
    __syncthreads();
    out[ID] = 1;
}
__global__ void smallerGroups(int *out) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    if (threadIdx.x < 32) __syncwarp();
    if (threadIdx.x >= 32) warp.sync();
    out[ID] = 1;
}
__global__ void rightForSomeShape(int *out) {
    if (threadIdx.x < 32) __syncthreads();
    out[ID] = 1;
}
__global__ void rightForSomeSize(int *out, int n) {
    if (ID < n) __syncthreads();
    out[ID] = 1;
}

void launchAll(const int *in, int *out, int n) {
    insideAGuard<<<2, 64>>>(out, 100);
    oneInEachBranch<<<2, 64>>>(out);
    unevenRounds<<<2, 64>>>(out, 100);
    byOwnData<<<2, 64>>>(in, out);
    ofAGroup<<<2, 64>>>(out);
    thatCounts<<<2, 64>>>(out);
    onlyTheWorkIsGuarded<<<2, 64>>>(out, 100);
    guardThatAllPass<<<2, 64>>>(out, 128);
    theSameForTheBlock<<<2, 64>>>(in, out, n);
    agreedInSharedMemory<<<2, 64>>>(in, out);
    agreedByAVote<<<2, 64>>>(out);
    returnsEarly<<<2, 64>>>(out, 100);
    smallerGroups<<<2, 64>>>(out);
    rightForSomeSize<<<n / 64, 64>>>(out, n);
}

__global__ void inAlternateRounds(int *out) {
    for (int round = 0; round < 4; round++) {
        if ((threadIdx.x + round) % 2) continue;
        out[ID] += round;
        __syncthreads(); // expect: barrier-divergence
    }
}
__global__ void skippedForSomeData(const int *in, int *out) {
    for (int round = 0; round < 100000; round++) {
        if (in[round * 64 + ID] < 0) continue;
        __syncthreads(); // expect: barrier-divergence
        out[ID] += round;
    }
}
__global__ void underTheSizeTest(int *out, int n) {
    if (ID < n) {
        out[ID] = 1;
        __syncthreads();
    }
}
void launchMore(const int *in, int *out, int n) {
    inAlternateRounds<<<1, 64>>>(out);
    skippedForSomeData<<<1, 64>>>(in, out);
    underTheSizeTest<<<n / 64, 64>>>(out, n);
}

// The first thread reads the length before a loop makes the walk lose shared memory, the others after.
__global__ void lostForOnlySome(const int *lengths) {
    __shared__ int s[4096];
    s[threadIdx.x] = lengths[threadIdx.x];
    __syncthreads();
    const int length = s[0];
    for (int i = threadIdx.x; i < length; i += blockDim.x) s[1024 + i] = 0;
    for (int i = 0; i < length; i++) __syncthreads();
}
void launchLost(const int *lengths) { lostForOnlySome<<<1, 64>>>(lengths); }
