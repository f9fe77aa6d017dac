// RUN: not cuvet confirm --device cpu %{terse} %s 2>&1 | FileCheck %s
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/barrier>

namespace cg = cooperative_groups;

__global__ void tileIsNotTheBlock(int *out) {
  __shared__ int slots[128];
  slots[threadIdx.x] = threadIdx.x;
  cg::tiled_partition<64>(cg::this_thread_block()).sync();
  out[threadIdx.x] = slots[127 - threadIdx.x];
}

__global__ void reductionOrdersNothing(int *out) {
  __shared__ int slots[32];
  slots[threadIdx.x] = threadIdx.x;
  const int sum = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), 1, cg::plus<int>());
  out[threadIdx.x] = slots[31 - threadIdx.x] + sum;
}

__global__ void copyIsNotAwaited(int *out) {
  __shared__ int slots[32];
  cg::memcpy_async(cg::this_thread_block(), slots, out, sizeof slots);
  cg::this_thread_block().sync();
  out[32 + threadIdx.x] = slots[threadIdx.x];
}

__global__ void writeIsInTheSamePhase(int *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int message;
  if (threadIdx.x == 0)
    init(&barrier, 64);
  __syncthreads();
  barrier.arrive_and_wait();
  if (threadIdx.x == 63)
    message = out[1];
  if (threadIdx.x == 0)
    out[0] = message;
  barrier.arrive_and_wait();
}

__device__ cuda::atomic<int, cuda::thread_scope_device> flag;

__global__ void flagIsRelaxed(int *out) {
  if (blockIdx.x == 0) {
    out[0] = 42;
    flag.store(1, cuda::memory_order_relaxed);
  } else {
    flag.wait(0);
    out[1] = out[0];
  }
}

__global__ void fetch(cudaTextureObject_t texture, int *out) {
  *out = tex1Dfetch<int>(texture, 0);
}

int main() {
  int *out, *freed;
  cudaMalloc(&out, 512);
  cudaMalloc(&freed, 512);
  cudaMemset(out, 0, 512);
  tileIsNotTheBlock<<<1, 128>>>(out);
  reductionOrdersNothing<<<1, 32>>>(out);
  copyIsNotAwaited<<<1, 32>>>(out);
  writeIsInTheSamePhase<<<1, 64>>>(out);
  flagIsRelaxed<<<2, 1>>>(out);
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {freed, cudaCreateChannelDesc<int>(), 512};
  const cudaTextureDesc sampling{};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  cudaFree(freed);
  fetch<<<1, 1>>>(texture, out);
  cudaDeviceSynchronize();
}
