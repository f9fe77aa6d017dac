#include <memory_resource>
#include <numeric>
#include <stdexcept>
#include <vector>

inline void require(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void scaleBy(int *v, int n, int factor) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] *= factor;
}

static int scaledSum(std::pmr::memory_resource *memory) {
    std::pmr::vector<int> values(100, memory);
    std::iota(values.begin(), values.end(), 1);
    scaleBy<<<1, 128>>>(values.data(), (int)values.size(), 2);
    require(cudaGetLastError());
    require(cudaDeviceSynchronize());
    return std::accumulate(values.begin(), values.end(), 0);
}

int main() {
    void *block = nullptr;
    require(cudaHostAlloc(&block, 4096, cudaHostAllocMapped));
    int sum;
    {
        std::pmr::monotonic_buffer_resource pool(block, 4096, std::pmr::null_memory_resource());
        sum = scaledSum(&pool);
    }
    require(cudaFreeHost(block));
    return sum == 10100 ? 0 : 1;
}
