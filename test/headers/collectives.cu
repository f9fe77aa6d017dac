// Parses with and without a toolkit: CUB.
#include <cub/cub.cuh>

static_assert(cub::BLOCK_REDUCE_WARP_REDUCTIONS == 2 && cub::BLOCK_SCAN_WARP_SCANS == 2, "");
static_assert(cub::BLOCK_LOAD_TRANSPOSE == 3 && cub::WARP_STORE_TRANSPOSE == 3, "");

constexpr int threads = 64, items = 4;

__global__ void sortTiles(const int *in, int *out, int *sums) {
  using Load = cub::BlockLoad<int, threads, items, cub::BLOCK_LOAD_TRANSPOSE>;
  using Store = cub::BlockStore<int, threads, items, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, threads, items>;
  using Scan = cub::BlockScan<int, threads>;
  using Reduce = cub::BlockReduce<int, threads>;
  __shared__ union {
    Load::TempStorage load;
    Store::TempStorage store;
    Sort::TempStorage sort;
  } scratch;
  __shared__ Scan::TempStorage scan;
  __shared__ Reduce::TempStorage reduce;
  __shared__ cub::WarpReduce<int>::TempStorage warpReduce[2];
  __shared__ cub::WarpScan<int>::TempStorage warpScan[2];

  int keys[items], total;
  Load(scratch.load).Load(in, keys, 200, 0);
  __syncthreads();
  Sort(scratch.sort).Sort(keys);
  Scan(scan).ExclusiveSum(keys, keys, total);
  __syncthreads();
  Store(scratch.store).Store(out, keys);
  cub::WarpScan<int>(warpScan[threadIdx.x / 32]).InclusiveSum(total, total);
  total = cub::WarpReduce<int>(warpReduce[threadIdx.x / 32]).Sum(total);
  total += Reduce(reduce).Reduce(keys, [](int a, int b) { return a > b ? a : b; });
  if (threadIdx.x == 0)
    *sums = total;
}

int main() {
  int *in, *out;
  cudaMalloc(&in, 1024);
  cudaMalloc(&out, 1024);
  sortTiles<<<1, threads>>>(in, out, in);
  void *scratch = nullptr;
  size_t bytes = 0;
  CubDebugExit(cub::DeviceReduce::Sum(nullptr, bytes, in, out, 256));
  cudaMalloc(&scratch, bytes);
  cub::DoubleBuffer<int> keys(in, out);
  cub::DeviceRadixSort::SortKeys(scratch, bytes, keys, 256);
  cub::DeviceScan::ExclusiveSum(scratch, bytes, keys.Current(), keys.Alternate(), 256);
}
