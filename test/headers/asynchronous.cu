// Parses with and without a toolkit: libcu++, asynchronous copies and eight-bit numbers.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <cuda_fp8.h>
#include <cuda_pipeline.h>

static_assert(cuda::thread_scope_device == 1 && cuda::thread_scope_block == 2, "");

__device__ cuda::atomic<int, cuda::thread_scope_device> visits{0};
__device__ cuda::binary_semaphore<cuda::thread_scope_device> turn{1};

__global__ void stage(const float *in, float *out) {
  __shared__ float tile[3][32];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() == 0)
    init(&barrier, block.size());
  block.sync();
  cuda::memcpy_async(block, tile[0], in, cuda::aligned_size_t<4>(sizeof tile[0]), barrier);
  barrier.wait(barrier.arrive());

  auto pipeline = cuda::make_pipeline(block, &state);
  pipeline.producer_acquire();
  cuda::memcpy_async(&tile[1][threadIdx.x], in, sizeof(float), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();

  __pipeline_memcpy_async(&tile[2][threadIdx.x], in, sizeof(float));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  out[threadIdx.x] = float(__nv_fp8_e4m3(tile[0][0] + tile[1][threadIdx.x] + tile[2][threadIdx.x]));
}

__global__ void count(int *total, float *out) {
  cuda::atomic_ref<int, cuda::thread_scope_device> shared(*total);
  int seen = shared.fetch_add(1, cuda::memory_order_relaxed);
  shared.compare_exchange_strong(seen, visits++, cuda::std::memory_order_acq_rel);
  visits = shared.load();
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);

  cuda::std::array<float, 2> parts{1, cuda::std::numeric_limits<float>::max()};
  cuda::std::swap(parts[0], parts[1]);
  auto [real, imaginary] = cuda::std::make_tuple(parts[0], cuda::std::sqrt(parts[1]));
  cuda::std::complex<float> z(real, imaginary);
  turn.acquire();
  cuda::std::span<float>(out, 32)[threadIdx.x] = cuda::std::abs(z * z + 1.0f);
  turn.release();
}

int main() {
  float *in, *out;
  int *total;
  cudaMalloc(&in, 128);
  cudaMalloc(&out, 128);
  cudaMalloc(&total, sizeof *total);
  stage<<<1, 32>>>(in, out);
  count<<<1, 32>>>(total, out);
}
