#include <cstdint>
#include <cstdio>
#include <cstdlib>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

__global__ void insertKeys(uint32_t *bitmap, uint32_t keys, unsigned *fresh) {
    uint32_t k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= keys) return;
    uint32_t hash = k * 2654435761u;
    uint32_t bit = 1u << (hash & 31);
    if (!(atomicOr(&bitmap[hash >> 5], bit) & bit)) atomicAdd(fresh, 1u);
}

int main() {
    constexpr uint64_t kBits = 1ULL << 32;
    constexpr uint64_t kWords = kBits / 32;
    constexpr uint32_t kKeys = 100000;

    uint32_t *bitmap;
    unsigned *d_fresh, fresh = 0;
    must(cudaMalloc(&bitmap, kWords * sizeof(uint32_t)));
    must(cudaMalloc(&d_fresh, sizeof(unsigned)));
    must(cudaMemset(bitmap, 0, kBits));
    must(cudaMemset(d_fresh, 0, sizeof(unsigned)));
    insertKeys<<<(kKeys + 255) / 256, 256>>>(bitmap, kKeys, d_fresh);
    must(cudaGetLastError());
    must(cudaMemcpy(&fresh, d_fresh, sizeof(unsigned), cudaMemcpyDeviceToHost));
    must(cudaFree(d_fresh));
    must(cudaFree(bitmap));
    printf("%u distinct keys\n", fresh);
    return fresh != kKeys;
}
