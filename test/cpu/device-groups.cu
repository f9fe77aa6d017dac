// Cooperative groups, and libcu++'s atomics, barriers and pipelines, used rightly.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu --disable leak,unchecked-launch %t 2>&1 | FileCheck %s --implicit-check-not 'wrong on'
// CHECK: ended with cudaSuccess
// CHECK: no findings
#include "Inputs/device-expect.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/cmath>
#include <cuda/latch>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/span>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>

namespace cg = cooperative_groups;
constexpr int threads = 128;
constexpr auto ofBlock = cuda::thread_scope_block;

template <class Group> __device__ int neighbour(Group group, int *slots) {
    slots[threadIdx.x] = threadIdx.x;
    group.sync();
    const int other = slots[threadIdx.x ^ (group.size() - 1)];
    cg::sync(group);
    return other;
}

template <int Size> __device__ void tile(int *slots) {
    const cg::thread_block_tile<Size> tile = cg::tiled_partition<Size>(cg::this_thread_block());
    const int t = threadIdx.x, rank = t % Size, first = t - rank;
    EXPECT(tile.thread_rank() == rank && tile.meta_group_rank() == t / Size &&
           tile.meta_group_size() == threads / Size);
    EXPECT(neighbour(tile, slots) == first + Size - 1 - rank);
    EXPECT(tile.shfl(make_int2(0, t), 1).y == first + 1);
    EXPECT(cg::reduce(tile, t, cg::plus<int>()) == first * Size + Size * (Size - 1) / 2);
    EXPECT(cg::reduce(tile, t, cg::greater<int>()) == first + Size - 1);
    EXPECT(cg::inclusive_scan(tile, rank) == rank * (rank + 1) / 2 &&
           cg::exclusive_scan(tile, 2) == 2 * rank);
    EXPECT(tile.any(rank == Size - 1) && !tile.all(rank > 0));
    __syncthreads();
}

__global__ void groups() {
    __shared__ int slots[threads];
    const int t = threadIdx.x, lane = t % 32;
    tile<4>(slots);
    tile<32>(slots);
    tile<64>(slots);
    EXPECT(neighbour<cg::thread_group>(cg::this_thread_block(), slots) == threads - 1 - t);
    EXPECT(neighbour(cg::tiled_partition(cg::this_thread_block(), 8), slots) == (t ^ 7));
    const auto eight = cg::tiled_partition<8>(cg::this_thread_block());
    EXPECT(eight.ballot(t % 2) == 0xaa && eight.shfl_down(t, 2) == (t % 8 < 6 ? t + 2 : t));
    const auto third =
        cg::labeled_partition(cg::tiled_partition<32>(cg::this_thread_block()), lane % 3);
    EXPECT(third.size() == (lane % 3 == 2 ? 10 : 11) && third.meta_group_rank() == lane % 3);
    if (lane % 5 == 1) {
        const cg::coalesced_group active = cg::coalesced_threads();
        EXPECT(active.size() == 7 && active.thread_rank() == lane / 5 &&
               active.shfl(lane, 2) == 11);
        EXPECT(cg::reduce(active, lane, cg::plus<int>()) == 112 &&
               active.ballot(lane > 20) == 0x70);
    }
}

__global__ void grid(int *slots) {
    const cg::grid_group grid = cg::this_grid();
    slots[grid.thread_rank()] = grid.block_rank();
    grid.sync();
    EXPECT(slots[grid.size() - 1 - grid.thread_rank()] == gridDim.x - 1 - blockIdx.x);
}

__global__ void copies(const int *in) {
    __shared__ int tile[2][threads];
    __shared__ cuda::pipeline_shared_state<ofBlock, 2> state;
    const auto block = cg::this_thread_block();
    const int t = threadIdx.x, mirror = threads - 1 - t;
    cg::memcpy_async(block, tile[0], in, sizeof tile[0]);
    cg::wait(block);
    EXPECT(tile[0][mirror] == mirror);
    auto own = cuda::make_pipeline();
    own.producer_acquire();
    cuda::memcpy_async(&tile[1][t], in + mirror, sizeof(int), own);
    own.producer_commit();
    own.consumer_wait();
    EXPECT(tile[1][t] == mirror);
    auto ring = cuda::make_pipeline(
        block, &state, t < 32 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    for (int round = 0; round < 5; ++round)
        if (t < 32) {
            ring.producer_acquire();
            cuda::memcpy_async(&tile[round % 2][4 * t], in + 4 * (t + round),
                               cuda::aligned_size_t<16>(16), ring);
            ring.producer_commit();
        } else {
            ring.consumer_wait();
            EXPECT(tile[round % 2][mirror] == mirror + 4 * round);
            ring.consumer_release();
        }
}

struct Count {
    int *phases;
    __device__ void operator()() { ++*phases; }
};

__global__ void barriers(const int *in) {
    __shared__ int slots[threads], phases;
    __shared__ cuda::barrier<ofBlock, Count> barrier;
    __shared__ __mbarrier_t plain;
    const int t = threadIdx.x, mirror = threads - 1 - t;
    if (t == 0) {
        phases = 0;
        init(&barrier, threads, Count{&phases});
        __mbarrier_init(&plain, threads);
    }
    __syncthreads();
    for (int round = 0; round < 3; ++round) {
        cuda::memcpy_async(cg::this_thread_block(), slots, in + round, sizeof slots, barrier);
        barrier.wait(barrier.arrive());
        EXPECT(slots[mirror] == mirror + round && phases == round + 1);
        for (const auto token = __mbarrier_arrive(&plain); !__mbarrier_test_wait(&plain, token);) {
        }
    }
    if (t % 2) {
        barrier.arrive_and_drop();
        return;
    }
    barrier.arrive_and_wait();
    barrier.arrive_and_wait();
    EXPECT(phases == 5);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__device__ cuda::latch<cuda::thread_scope_device> counted(8);
__device__ int guarded, message;
__managed__ cuda::atomic<int> flag, total;
__managed__ float largest;

__global__ void atomics() {
    lock.acquire();
    ++guarded;
    lock.release();
    counted.arrive_and_wait();
    EXPECT(guarded == 8);
    if (blockIdx.x == 1 && threadIdx.x == 0) {
        message = 42;
        flag.store(1, cuda::memory_order_release);
    }
    flag.wait(0, cuda::std::memory_order_acquire);
    EXPECT(message == 42);
    cg::reduce_update_async(cg::tiled_partition<4>(cg::this_thread_block()), total, 3,
                            cg::plus<int>());
    cuda::atomic_ref<float, cuda::thread_scope_device>(largest).fetch_max(threadIdx.x);
    int items[] = {1, 2, 3}, wanted = 5;
    cuda::std::atomic<int *> cursor(items);
    EXPECT(*(cursor += 2) == 3 && cuda::std::span<int>(items).last(2)[0] == 2 &&
           cuda::ceil_div(INT_MAX, 2) == 1 << 30);
    EXPECT(!flag.compare_exchange_weak(wanted, 7) && wanted == 1);
}

int main() {
    int *in;
    cudaMallocManaged(&in, 2 * threads * sizeof(int));
    for (int index = 0; index < 2 * threads; ++index)
        in[index] = index;
    total = 100;
    groups<<<2, threads>>>();
    copies<<<2, threads>>>(in);
    barriers<<<2, threads>>>(in);
    atomics<<<2, 4>>>();
    void *arguments[] = {&in};
    cudaLaunchCooperativeKernel((void *)grid, 4, 64, arguments);
    cudaDeviceSynchronize();
    EXPECT(++total == 125 && largest == 3);
    return finish();
}
