#include <cstdio>
#include <cstdlib>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

__device__ __forceinline__ int warpMax(int v) {
    for (int d = 16; d; d /= 2) v = max(v, __shfl_down_sync(0xffffffffu, v, d));
    return v;
}

__global__ void peak(const int *level, int *out) {
    __shared__ int best[8];
    const int lane = threadIdx.x & 31;
    if (threadIdx.x < 8) best[threadIdx.x] = 0;
    __syncthreads();
    int v = warpMax(level[threadIdx.x]);
    if (lane == 0) best[threadIdx.x >> 5] = v;
    __syncthreads();
    if (threadIdx.x < 32) {
        v = warpMax(lane < 8 ? best[lane] : 0);
        if (lane == 0) *out = v;
    }
}

int main() {
    int level[256], expected = 0, got = -1, *d_level, *d_out;
    for (int i = 0; i < 256; ++i) {
        level[i] = rand() % 100000;
        if (level[i] > expected) expected = level[i];
    }
    must(cudaMalloc(&d_level, sizeof level));
    must(cudaMalloc(&d_out, sizeof got));
    must(cudaMemcpy(d_level, level, sizeof level, cudaMemcpyHostToDevice));
    peak<<<1, 256>>>(d_level, d_out);
    must(cudaGetLastError());
    must(cudaMemcpy(&got, d_out, sizeof got, cudaMemcpyDeviceToHost));
    must(cudaFree(d_level));
    must(cudaFree(d_out));
    return got != expected;
}
