// One of each thing that a clone treats in its own way.
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

struct View { float *data; int size; };
__device__ int counts[10];
__constant__ float weights[4];
extern __shared__ float dynamic[];

__device__ __noinline__ float waitAndRead(const float *values, int at) { __syncthreads(); return values[at]; }
__device__ int twice(int value) { return 2 * value; }
__device__ int (*chosen)(int) = twice;

extern "C" __global__ void everything(const float *x, double2 *y, __half *z, View view, float **rows, int n) {
    __shared__ float tile[16][16];
    float own[8];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = 0; k < 8; k++) own[k] = x[k];
    tile[threadIdx.y][threadIdx.x] = weights[i];
    __pipeline_memcpy_async(dynamic, x, 16);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    for (int k = 0; k < n; k++) y[i].x += tile[k][0] + own[k] + waitAndRead(view.data, k) + rows[k][i];
    y[i + 1] = {1.0, __shfl_xor_sync(n, y[0].y, 1)};
    z[i] = x[i];
    __syncwarp(n);
    atomicAdd_block(counts, 1);
    cuda::atomic_ref<int, cuda::thread_scope_device>(counts[1]).store(1);
    cooperative_groups::this_grid().sync();
    printf("%d\n", i);
}

extern "C" __global__ void throughAPointer(int *out) { *out = chosen(*out); }
