#include <cstdio>
#include <cstdlib>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

constexpr int kWidth = 64;
__device__ int nextJob = 0;

__global__ void worker(int *rows, int *visits, int jobs) {
    __shared__ int job;
    while (true) {
        if (threadIdx.x == 0) job = atomicAdd(&nextJob, 1);
        __syncthreads();
        if (job >= jobs) break;
        rows[job * kWidth + threadIdx.x] += job + threadIdx.x;
        if (threadIdx.x == 0) visits[job]++;
        __syncthreads();
    }
}

int main() {
    const int jobs = 300;
    std::vector<int> rows(jobs * kWidth), visits(jobs);
    int *arena;
    const size_t rowBytes = rows.size() * sizeof(int), visitBytes = visits.size() * sizeof(int);
    must(cudaMalloc(&arena, rowBytes + visitBytes));
    must(cudaMemset(arena, 0, rowBytes + visitBytes));
    worker<<<7, kWidth>>>(arena, arena + rows.size(), jobs);
    must(cudaGetLastError());
    must(cudaMemcpy(rows.data(), arena, rowBytes, cudaMemcpyDeviceToHost));
    must(cudaMemcpy(visits.data(), arena + rows.size(), visitBytes, cudaMemcpyDeviceToHost));
    must(cudaFree(arena));
    for (int i = 0; i < jobs * kWidth; ++i)
        if (rows[i] != i / kWidth + i % kWidth || visits[i / kWidth] != 1) return 1;
    return 0;
}
