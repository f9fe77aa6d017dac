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

__global__ void ramp(double *v, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0.5 * i;
}

int main(int argc, char *argv[]) {
    size_t half = argc > 1 ? strtoul(argv[1], nullptr, 10) : 40000;
    if (half == 0 || half > 100000000) return 1;
    size_t totalBytes = 2 * half * sizeof(double), shardBytes = half * sizeof(double);
    int gpus = 0;
    CHECK(cudaGetDeviceCount(&gpus));
    const int home = 0, away = gpus > 1 ? 1 : 0;

    double *whole, *shard;
    CHECK(cudaSetDevice(home));
    CHECK(cudaMalloc(&whole, totalBytes));
    ramp<<<64, 256>>>(whole, 2 * half);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());

    CHECK(cudaSetDevice(away));
    CHECK(cudaMalloc(&shard, shardBytes));
    CHECK(cudaMemcpyPeer(shard, away, whole + half, home, shardBytes));
    std::vector<double> got(half);
    CHECK(cudaMemcpy(got.data(), shard, shardBytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(shard));
    CHECK(cudaSetDevice(home));
    CHECK(cudaFree(whole));

    for (size_t i = 0; i < half; i++)
        if (got[i] != 0.5 * (half + i)) return 1;
    return 0;
}
