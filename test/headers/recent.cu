// Parses with and without a toolkit: clusters, and the intrinsics and atomics of recent GPUs.
#include <cooperative_groups.h>
#include <cuda.h>

namespace cg = cooperative_groups;

struct __align__(16) Pair {
  long long key, value;
};

__global__ void __cluster_dims__(2, 1, 1) neighbours(int *out) {
  __shared__ int mine;
  cg::cluster_group cluster = cg::this_cluster();
  cluster.sync();
  *cluster.map_shared_rank(&mine, cluster.block_rank() ^ 1) = cluster.dim_blocks().x;
  cluster.barrier_wait(cluster.barrier_arrive());
  __threadfence_cluster();
  out[cg::this_grid().cluster_rank()] = mine + __clusterIdx().x;
}

__global__ void atomics(int *counter, float2 *two, float4 *four, Pair *pair) {
  cudaGridDependencySynchronize();
  atomicAdd(two, make_float2(__tanhf(1), rnorm4df(1, 2, 3, 4)));
  atomicAdd_block(four, make_float4(1, 2, 3, 4));
  atomicCAS(pair, atomicExch(pair, Pair{1, 2}), Pair{3, 4});
  int seen = __nv_atomic_load_n(counter, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
  seen += __nv_atomic_fetch_add(counter, 1, __NV_ATOMIC_RELAXED);
  __nv_atomic_compare_exchange_n(counter, &seen, 0, false, __NV_ATOMIC_SEQ_CST, __NV_ATOMIC_RELAXED,
                                 __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
  __nv_atomic_max(counter, __vimax3_s32(seen, __dp2a_lo(1, 2, 3), __vsetgtu4(1, 2)),
                  __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  cudaTriggerProgrammaticLaunchCompletion();
}

void launchAsOfOld(CUfunction kernel, CUdeviceptr data) {
  cuFuncSetBlockShape(kernel, 32, 1, 1);
  cuParamSetv(kernel, 0, &data, sizeof data);
  cuParamSeti(kernel, sizeof data, 32);
  cuParamSetSize(kernel, sizeof data + sizeof(int));
  cuLaunchGrid(kernel, 1, 1);
}

int main() {
  int *counter;
  float4 *four;
  cudaMalloc(&counter, 64);
  cudaMalloc(&four, 64);
  atomics<<<2, 32>>>(counter, (float2 *)(four + 1), four, (Pair *)(four + 2));
  neighbours<<<2, 1>>>(counter);
}
