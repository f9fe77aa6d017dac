#include <iostream>
#include <stdexcept>
#include <vector>

inline void enforce(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void triangular(int *t) { t[threadIdx.x] = threadIdx.x * (threadIdx.x + 1) / 2; }

int main()
{
    std::vector<int> table(200);
    int *dTable = nullptr;
    int exitCode = 0;
    try {
        enforce(cudaMalloc(&dTable, table.size() * sizeof(int)));
        triangular<<<1, table.size()>>>(dTable);
        enforce(cudaDeviceSynchronize());
        enforce(cudaMemcpy(table.data(), dTable, table.size() * sizeof(int), cudaMemcpyDeviceToHost));
        exitCode = table[100] != 5050;
    } catch (const std::exception &ex) {
        std::cerr << ex.what() << " (" << cudaGetErrorName(cudaGetLastError()) << ")\n";
        exitCode = 2;
    }
    if (cudaFree(dTable) != cudaSuccess) return 3;
    return exitCode;
}
