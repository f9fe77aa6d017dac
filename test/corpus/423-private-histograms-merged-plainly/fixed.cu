#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

constexpr int kLevels = 256;

__global__ void greyLevels(const unsigned char *pixels, size_t n, unsigned *histogram) {
    __shared__ unsigned mine[kLevels];
    for (int b = threadIdx.x; b < kLevels; b += blockDim.x) mine[b] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
        atomicAdd(&mine[pixels[i]], 1u);
    __syncthreads();
    for (int b = threadIdx.x; b < kLevels; b += blockDim.x)
        atomicAdd(&histogram[b], mine[b]);
}

int main() {
    std::minstd_rand rng(11);
    std::vector<unsigned char> pixels(1920 * 1080);
    std::vector<unsigned> expected(kLevels), got(kLevels);
    for (auto &p : pixels) ++expected[p = rng() % kLevels];

    int sms = 0;
    must(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    unsigned char *d_pixels;
    unsigned *d_hist;
    must(cudaMalloc(&d_pixels, pixels.size()));
    must(cudaMalloc(&d_hist, kLevels * sizeof(unsigned)));
    must(cudaMemcpy(d_pixels, pixels.data(), pixels.size(), cudaMemcpyHostToDevice));
    must(cudaMemset(d_hist, 0, kLevels * sizeof(unsigned)));
    greyLevels<<<2 * sms, 128>>>(d_pixels, pixels.size(), d_hist);
    must(cudaGetLastError());
    must(cudaMemcpy(got.data(), d_hist, kLevels * sizeof(unsigned), cudaMemcpyDeviceToHost));
    must(cudaFree(d_pixels));
    must(cudaFree(d_hist));
    return got != expected;
}
