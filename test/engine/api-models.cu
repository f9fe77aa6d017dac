// RUN: %expect %s --disable unchecked-launch,unchecked-call,leak,uninitialized-memory
// What NVIDIA's headers and manuals say of the less common calls.
// REQUIRES: toolkit-13.0
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda.h>

namespace cg = cooperative_groups;

__global__ void put(int *p) { p[threadIdx.x] = threadIdx.x; }
__global__ void bump(int *p) { ++p[threadIdx.x]; }
__global__ void staged(int *p) { extern __shared__ int t[]; t[threadIdx.x] = 1; p[threadIdx.x] = t[threadIdx.x]; }
static int *onDevice(int bytes = 512) { int *p; cudaMalloc(&p, bytes); return p; }
static int *managed() { int *p; cudaMallocManaged(&p, 512); return p; }
static int *pinned() { int *p; cudaMallocHost(&p, 512); return p; }
static cudaStream_t stream(unsigned flags) { cudaStream_t s; cudaStreamCreateWithFlags(&s, flags); return s; }

__global__ void nestedTiles(int *p) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto quarter = cg::tiled_partition<8>(warp);
  if (quarter.thread_rank() == 0) p[warp.meta_group_rank() * quarter.meta_group_size() + quarter.meta_group_rank()] = 1;
}
__global__ void matches(int *p) { int same = 0; __match_all_sync(~0u, 1, &same); if (!same) p[1] = threadIdx.x; }
__device__ int last;
__global__ void exchanges(int *p) {
  int mine = threadIdx.x + 1, old = 0;
  __nv_atomic_exchange(&last, &mine, &old, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  if (old < 128) p[old] = threadIdx.x;
}
__global__ void asksForMask(int *p) {
  __shared__ int t[128];
  t[threadIdx.x] = threadIdx.x;
  unsigned mask = __activemask();
  p[threadIdx.x] = t[threadIdx.x ^ 1] + mask; // expect: data-race
}
void kernels() {
  nestedTiles<<<1, 128>>>(onDevice(64));
  matches<<<1, 128>>>(onDevice());
  exchanges<<<1, 128>>>(onDevice());
  asksForMask<<<1, 128>>>(onDevice());
}

int fromArray(cudaArray_t array) {
  int *m = managed(), h[32];
  put<<<1, 32>>>(m);
  cudaMemcpy3DParms p = {.srcArray = array, .dstPtr = {h, 128, 32, 1}, .extent = {32, 1, 1}, .kind = cudaMemcpyDeviceToHost};
  cudaMemcpy3D(&p);
  return m[0];
}
void direction3D() {
  int h[32] = {};
  cudaMemcpy3DParms p = {.srcPtr = {h, 128, 32, 1}, .dstPtr = {onDevice(), 128, 32, 1}, .extent = {128, 1, 1}, .kind = cudaMemcpyDeviceToHost};
  cudaMemcpy3D(&p); // expect: memcpy-direction
}
int withinHost() { int *a = pinned(), *b = pinned(); cudaMemcpyAsync(b, a, 4, cudaMemcpyHostToHost); return b[0]; }
int withinGpu() {
  int *m = managed(), *a = onDevice(), *b = onDevice();
  put<<<1, 32>>>(m);
  cudaMemset(a, 0, 512);
  cudaMemcpy(b, a, 512, cudaMemcpyDeviceToDevice);
  cudaFree(nullptr);
  return m[0]; // expect: missing-sync
}
int laterRow() {
  int *h = pinned();
  cudaMemcpy2DAsync(h, 128, onDevice(), 128, 128, 4, cudaMemcpyDeviceToHost);
  return h[100]; // expect: missing-sync
}
void peer() { int *a = onDevice(); put<<<1, 32, 0, stream(1)>>>(a); cudaMemcpyPeer(onDevice(), 0, a, 0, 512); }
void prefetch() {
  int *m = managed();
  put<<<1, 32, 0, stream(0)>>>(m);
  cudaMemPrefetchAsync(m, 128, {cudaMemLocationTypeDevice, 0}, 0, 0);
  put<<<1, 32, 0, stream(0)>>>(m);
}
void configuredStream() {
  int *d = onDevice();
  cudaLaunchConfig_t config = {.gridDim = 1, .blockDim = 32, .stream = stream(1)};
  put<<<1, 32, 0, stream(1)>>>(d);
  cudaLaunchKernelEx(&config, bump, d); // expect: missing-sync
}
void node(cudaGraph_t graph) {
  int *d = onDevice();
  void *arguments[] = {&d};
  cudaKernelNodeParams p = {.func = (void *)staged, .gridDim = 1, .blockDim = 32, .sharedMemBytes = 0, .kernelParams = arguments};
  cudaGraphNode_t added;
  cudaGraphAddKernelNode(&added, graph, nullptr, 0, &p); // expect: shared-memory-size
  cudaGraphRemoveDependencies(graph, &added, &added, 1); // expect: removed-api
}
void optIn(cudaKernel_t handle) {
  cudaKernelSetAttributeForDevice(handle, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536, 0);
  staged<<<1, 32, 65536>>>(onDevice());
}
void survivesReset() { int *d; cudaMallocAsync(&d, 128, 0); cudaDeviceReset(); put<<<1, 32>>>(d); }
void hostPool(cudaMemPoolProps properties) {
  cudaMemPool_t pool;
  cudaMemPoolCreate(&pool, &properties);
  int *h;
  cudaMallocFromPoolAsync(&h, 128, pool, 0);
  cudaStreamSynchronize(0);
  h[0] = 1;
}
