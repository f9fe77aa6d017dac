// Parses with and without a toolkit: the templates and conversions that compare.py does not reach.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

namespace cg = cooperative_groups;
using namespace nvcuda;

__global__ void groups(float *data) {
  __shared__ float staged[32];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  cg::memcpy_async(block, staged, data, sizeof staged);
  cg::wait(block);
  struct Pair {
    float value;
    int index;
  } pair = {};
  pair = cg::reduce(warp, warp.shfl_down(pair, 1),
                    [](Pair a, Pair b) { return a.value < b.value ? a : b; });
  *data = cg::reduce(warp, *data, cg::plus<float>()) + cg::inclusive_scan(warp, 1) +
          cg::coalesced_threads().shfl(1, 0);
  cg::sync(cg::this_grid());
}

__global__ void halves(half *one, half2 *two, nv_bfloat16 *brain, float *wide) {
  *one = 0;
  *one += __float2half(*wide) * half(2.0);
  *two = __hadd2(__ldcs(two), {one[0], one[1]});
  *brain = (nv_bfloat16)*wide;
  *wide = __shfl_down_sync(~0u, *one, 1);
  __stcs(brain, __ldg(brain));
  atomicAdd(one, *wide);

  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
  static_assert(a.num_elements == 16 && c.num_elements == 8, "");
  wmma::fill_fragment(c, 0);
  wmma::load_matrix_sync(a, one, 16);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(wide, c, 16, wmma::mem_row_major);
}

__global__ void objects(cudaTextureObject_t input, cudaSurfaceObject_t output) {
  float4 texel = tex2DLayered<float4>(input, 0, 0, 0);
  surf2Dread(&texel, output, 0, 0);
  surf2Dwrite(texel, output, 0, 0, cudaBoundaryModeClamp);
}
