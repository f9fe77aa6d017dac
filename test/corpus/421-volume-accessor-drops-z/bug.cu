#include <cstdlib>
#include <iostream>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

struct Volume {
    int *voxels;
    int3 dim;
    __device__ int &operator()(int x, int y, int z) const { return voxels[y * dim.x + x]; }
};

__global__ void squaredDistance(Volume v) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x < v.dim.x && y < v.dim.y && z < v.dim.z)
        v(x, y, z) = x * x + y * y + z * z;
}

int main() {
    Volume v{nullptr, make_int3(30, 20, 10)};
    std::vector<int> host(v.dim.x * v.dim.y * v.dim.z);
    const size_t bytes = host.size() * sizeof(int);
    verify(cudaMalloc(&v.voxels, bytes), "allocate");
    verify(cudaMemset(v.voxels, 0, bytes), "clear");
    const dim3 block(8, 8, 4), grid((v.dim.x + 7) / 8, (v.dim.y + 7) / 8, (v.dim.z + 3) / 4);
    squaredDistance<<<grid, block>>>(v);
    verify(cudaGetLastError(), "launch");
    verify(cudaMemcpy(host.data(), v.voxels, bytes, cudaMemcpyDeviceToHost), "read");
    verify(cudaFree(v.voxels), "free");
    return host.back() == 29 * 29 + 19 * 19 + 9 * 9 ? 0 : 1;
}
