// Parses with and without a toolkit: what nvcc accepts with no #include.
__managed__ int counter;
__device__ __managed__ float total;
__constant__ float weights[4];

struct __align__(16) Options {
  int scale;
};

__global__ void child(int *) {}

__global__ void __launch_bounds__(256, 2)
    kernel(float *data, int4 *wide, const __grid_constant__ Options options) {
  __shared__ float tile[32];
  dim3 position = threadIdx;
  uint3 extent = blockDim;
  float x = __ldg(data) + __ldcs(data) + __ldlu(data) + __ldca(data);
  __stcs(data, 0);
  __stcg(wide, __ldcs(wide));
  __syncthreads();
  x += sqrt(x) + sqrt(2) + sqrtf(x) + pow(x, 2) + std::exp(x) + std::exp(1.0) + rsqrt(x) + abs(x);
  x += std::abs(1L) + abs(1LL) + abs(1) + std::fmax(x, 1.0) + frexp(x, &counter) + isnan(x) +
       isinf(1.0) + std::isfinite(x);
  x += min(threadIdx.x, 3) + max(x, 1.0) + min(sizeof x, 2) + __shfl_down_sync(~0u, x, 1);
  x += __reduce_add_sync(~0u, 1) + __reduce_max_sync(~0u, 1u) + __match_any_sync(~0u, 1) +
       __match_all_sync(~0u, 1.0f, &counter);
  atomicAdd(&total, x);
  atomicAdd_block(&counter, warpSize);
  atomicCAS((unsigned short *)data, 0, 1);
  clock_t start = clock();
  __nanosleep(10);
  assert(x > 0);
  printf("%f", x);
  std::free(std::malloc(4));
  memcpy(tile, data, sizeof tile);
  delete[] new int[4];
  delete new (data) Options;

  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  child<<<1, 1>>>(&counter);
  child<<<1, 1, 0, stream>>>(&counter);
  child<<<1, 1, 0, cudaStreamTailLaunch>>>(&counter);
  cudaGetErrorString(cudaGetLastError());
}

template <class Function> __global__ void apply(Function function) { function(); }

int main() {
  struct Local {
    int field;
  } *local;
  cudaMalloc(&local, sizeof *local);
  cudaMallocManaged(&local, sizeof *local);
  enum { Limit = 4 };
  int blocks =
      min(Limit, 8) + max(1u, 2) + isfinite(1.0f) + clock() + rsqrtf(2) + isdigit('1') + umin(1, 2);
  static_assert(sizeof(max(1, 2L)) == sizeof(long), "");
  auto function = [] __device__() {};
  cudaOccupancyMaxPotentialBlockSize(&blocks, &blocks, apply<decltype(function)>);
  apply<<<blocks, dim3(4, 4)>>>(function);
  cudaLaunchConfig_t launch = {};
  cudaLaunchKernelEx(&launch, child, &counter);
  cudaMemcpyToSymbol(weights, &total, sizeof total);
}
