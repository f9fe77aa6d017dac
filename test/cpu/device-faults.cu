// Faults round groups, barriers, atomics and textures, and what the device refuses.
// RUN: %scenarios --cpu %s
#include "../gpu/Inputs/scenario.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>

namespace cg = cooperative_groups;

#define KERNEL(name, ...)                                                                          \
    __global__ void name##Kernel(int *out);                                                        \
    SCENARIO(name) {                                                                               \
        Zeros out(128);                                                                            \
        name##Kernel<<<__VA_ARGS__>>>(out);                                                        \
        DONE();                                                                                    \
    }                                                                                              \
    __global__ void name##Kernel(int *out)

KERNEL(tileIsNotTheBlock, 1, 128) {
    __shared__ int slots[128];
    slots[threadIdx.x] = threadIdx.x;
    cg::tiled_partition<64>(cg::this_thread_block()).sync();
    out[threadIdx.x] = slots[127 - threadIdx.x]; // expect: data-race
}

KERNEL(reductionOrdersNothing, 1, 32) {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    const int sum =
        cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), 1, cg::plus<int>());
    out[threadIdx.x] = slots[31 - threadIdx.x] + sum; // expect: data-race
}

KERNEL(copyIsNotAwaited, 1, 32) {
    __shared__ int slots[32];
    cg::memcpy_async(cg::this_thread_block(), slots, out, sizeof slots);
    cg::this_thread_block().sync();
    out[32 + threadIdx.x] = slots[threadIdx.x]; // expect: data-race
}

KERNEL(writeIsInTheSamePhase, 1, 64) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int message;
    if (threadIdx.x == 0)
        init(&barrier, 64);
    __syncthreads();
    barrier.arrive_and_wait();
    if (threadIdx.x == 63)
        message = out[1];
    if (threadIdx.x == 0)
        out[0] = message; // expect: data-race
    barrier.arrive_and_wait();
}

__device__ cuda::atomic<int, cuda::thread_scope_device> flag;

KERNEL(flagIsRelaxed, 2, 1) {
    if (blockIdx.x == 0) {
        out[0] = 42;
        flag.store(1, cuda::memory_order_relaxed);
    } else {
        flag.wait(0);
        out[1] = out[0]; // expect: data-race
    }
}

KERNEL(barrierLacksAThread, 1, 32) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    if (threadIdx.x == 0)
        init(&barrier, 33);
    __syncthreads();
    barrier.arrive_and_wait(); // expect: deadlock
}

KERNEL(textureWasNeverMade, 1, 1) {
    *out = tex1Dfetch<int>(out[1], 0); // refused: a texture or surface object that does not exist
}

__global__ void fill(int *out) { *out = 1; }
__global__ void fetch(cudaTextureObject_t texture, int *out) {
    *out = tex1Dfetch<int>(texture, 0); // expect(textureOutlivesItsBuffer): use-after-free
}

cudaTextureObject_t textureOf(int *memory) {
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {memory, cudaCreateChannelDesc<int>(), sizeof(int)};
    const cudaTextureDesc sampling{};
    cudaTextureObject_t texture;
    OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
    return texture;
}

SCENARIO(textureOutlivesItsBuffer) {
    Zeros out(1);
    const cudaTextureObject_t texture = textureOf(Zeros(1));
    fetch<<<1, 1>>>(texture, out);
    DONE();
}

SCENARIO(fetchDoesNotWait) {
    Zeros in(1), out(1);
    cudaStream_t one, two;
    OK(cudaStreamCreate(&one));
    OK(cudaStreamCreate(&two));
    fill<<<1, 1, 0, one>>>(in);
    fetch<<<1, 1, 0, two>>>(textureOf(in), out); // expect: missing-sync
    DONE();
    OK(cudaStreamDestroy(one));
    OK(cudaStreamDestroy(two));
}
