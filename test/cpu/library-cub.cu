// CUB's answers, against formulas.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu %t 2>&1 | FileCheck %s --implicit-check-not 'not checked'
// CHECK: cudaSuccess, 0 failures
// CHECK: a clean run
#include "Inputs/library-expect.h"

#include <cub/cub.cuh>

struct Larger {
    __device__ int operator()(int a, int b) const { return max(a, b); }
};
struct Running {
    __device__ int operator()(int more) { return (total += more) - more; }
    int total;
};

/// Its block ends with a part of a warp.
__global__ void inBlock() {
    using Reduce = cub::BlockReduce<int, 80>;
    using Scan = cub::BlockScan<int, 80>;
    __shared__ union {
        Reduce::TempStorage reduce;
        Scan::TempStorage scan;
    } storage;
    const int me = threadIdx.x;
    const int sum = Reduce(storage.reduce).Sum(me);
    __syncthreads();
    const int largest = Reduce(storage.reduce).Reduce(me, Larger(), 40);
    EXPECT(me != 0 || (sum == 79 * 40 && largest == 39));
    __syncthreads();
    int items[2] = {2 * me, 2 * me + 1}, total, mine;
    Scan(storage.scan).ExclusiveSum(items, items, total);
    EXPECT(items[0] == me * (2 * me - 1) && items[1] == me * (2 * me + 1) && total == 159 * 80);
    Running running{0};
    for (int turn = 0; turn < 2; ++turn) {
        __syncthreads();
        Scan(storage.scan).InclusiveSum(1, mine, running);
        EXPECT(mine == 80 * turn + me + 1);
    }
    Scan().ExclusiveScan(me, mine, 50, Larger());
    EXPECT(mine == max(50, me - 1));
}

__global__ void inWarps() {
    __shared__ cub::WarpReduce<float, 8>::TempStorage forEights[8];
    __shared__ cub::WarpScan<int>::TempStorage forWarps[2];
    const int me = threadIdx.x;
    const float sum = cub::WarpReduce<float, 8>(forEights[me / 8]).Sum(me);
    int before;
    cub::WarpScan<int>(forWarps[me / 32]).ExclusiveSum(3, before);
    EXPECT((me % 8 != 0 || sum == 8 * me + 28) && before == me % 32 * 3);
}

#define TWICE(algorithm, ...)                                                                      \
    {                                                                                              \
        size_t bytes = 0;                                                                          \
        EXPECT(!algorithm(nullptr, bytes, __VA_ARGS__));                                           \
        OnGpu<char> scratch{std::vector<char>(bytes)};                                             \
        EXPECT(!algorithm(scratch.data, bytes, __VA_ARGS__));                                      \
    }

int main() {
    inBlock<<<2, 80>>>();
    inWarps<<<1, 64>>>();
    EXPECT(!cudaGetLastError() && !cudaDeviceSynchronize());

    OnGpu<int> in{5, -2, 7, 4}, out{0, 0, 0, 0}, places{0, 1, 2, 3}, moved{0, 0, 0, 0};
    TWICE(cub::DeviceReduce::Sum, in.data, out.data, 4)
    TWICE(cub::DeviceReduce::Min, in.data, out + 1, 4)
    TWICE(cub::DeviceReduce::Reduce, in.data, out + 2, 2, Larger(), 6)
    EXPECT(out.is({14, -2, 6, 0}));
    TWICE(cub::DeviceReduce::ArgMax, in.data, out.data, out + 1, 4)
    EXPECT(out.is({7, 2, 6, 0}));
    TWICE(cub::DeviceScan::ExclusiveSum, in.data, out.data, 4)
    EXPECT(out.is({0, 5, 3, 10}));
    TWICE(cub::DeviceScan::InclusiveScan, out.data, Larger(), 4)
    EXPECT(out.is({0, 5, 5, 10}));
    TWICE(cub::DeviceRadixSort::SortPairs, in.data, out.data, places.data, moved.data, 4)
    EXPECT(out.is({-2, 4, 5, 7}) && moved.is({1, 3, 0, 2}));
    TWICE(cub::DeviceRadixSort::SortKeysDescending, in.data, out.data, 4, 1, 2)
    EXPECT(out.is({-2, 7, 5, 4}));
    return finish();
}
