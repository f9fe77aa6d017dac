#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)

struct Board {
    int *cells;
    size_t pitch;
    int rows, cols;
};

__global__ void markDiagonal(Board b) {
    int r = threadIdx.x;
    if (r < b.rows) ((int *)((char *)b.cells + r * b.pitch))[r] = 1;
}

void wipe(const Board &b) {
    CHECK(cudaMemset2D(b.cells, b.pitch, 0, b.cols * sizeof(int), b.cols));
}

int main() {
    Board b{nullptr, 0, 48, 640};
    const size_t line = b.cols * sizeof(int);
    CHECK(cudaMallocPitch(&b.cells, &b.pitch, line, b.rows));
    wipe(b);
    markDiagonal<<<1, 64>>>(b);
    CHECK(cudaGetLastError());

    std::vector<int> flat(b.rows * b.cols);
    CHECK(cudaMemcpy2D(flat.data(), line, b.cells, b.pitch, line, b.rows, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(b.cells));
    int marked = 0;
    for (int v : flat) marked += v;
    return marked != b.rows;
}
