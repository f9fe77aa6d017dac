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

struct Monitor {
    float residual;
    __device__ void record(float change) { residual += fabsf(change); }
};
__device__ Monitor monitor = {0.0f};

__global__ void jacobi(const float *u, float *next, int side) {
    int i = blockIdx.y * blockDim.y + threadIdx.y, j = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < 1 || j < 1 || i > side - 2 || j > side - 2) return;
    int c = i * side + j;
    float v = 0.25f * (u[c - 1] + u[c + 1] + u[c - side] + u[c + side]);
    next[c] = v;
    monitor.record(v - u[c]);
}

int main() {
    const int side = 64;
    const size_t bytes = sizeof(float) * side * side;
    std::vector<float> plate(side * side, 0.0f);
    for (int j = 0; j < side; j++) plate[j] = 100.0f;
    float *u, *next;
    CHECK(cudaMalloc(&u, bytes));
    CHECK(cudaMalloc(&next, bytes));
    CHECK(cudaMemcpy(u, plate.data(), bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy(next, u, bytes, cudaMemcpyDeviceToDevice));
    jacobi<<<dim3(side / 32, side / 8), dim3(32, 8)>>>(u, next, side);
    CHECK(cudaGetLastError());
    Monitor seen;
    CHECK(cudaMemcpyFromSymbol(&seen, monitor, sizeof seen));
    CHECK(cudaFree(u));
    CHECK(cudaFree(next));
    return seen.residual != 25.0f * (side - 2);
}
