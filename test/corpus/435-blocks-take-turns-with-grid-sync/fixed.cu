#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>

namespace cg = cooperative_groups;

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)

__global__ void foldInOrder(unsigned *digest) {
    cg::grid_group grid = cg::this_grid();
    if (grid.thread_rank() == 0) *digest = 17;
    grid.sync();
    for (unsigned turn = 0; turn < gridDim.x; ++turn) {
        if (blockIdx.x == turn && threadIdx.x == 0) *digest = *digest * 31 + blockIdx.x;
        grid.sync();
    }
}

int main() {
    const unsigned blocks = 8;
    unsigned *digest, got = 0, expected = 17;
    CHECK(cudaMalloc(&digest, sizeof(unsigned)));
    void *args[] = {&digest};
    CHECK(cudaLaunchCooperativeKernel((void *)foldInOrder, dim3(blocks), dim3(64), args));
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(&got, digest, sizeof got, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(digest));
    for (unsigned b = 0; b < blocks; ++b) expected = expected * 31 + b;
    return got != expected;
}
