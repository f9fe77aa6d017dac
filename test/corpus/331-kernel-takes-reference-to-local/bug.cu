#include <cstdlib>
#include <iostream>

void cudaCheck(cudaError_t result)
{
    if (!result) return;
    std::cerr << "CUDA: " << cudaGetErrorString(result) << std::endl;
    std::abort();
}

struct Range
{
    float low, high;
};

__device__ float clampTo(float v, const Range &r) { return fminf(fmaxf(v, r.low), r.high); }

__global__ void limit(float *readings, const Range &allowed)
{
    readings[threadIdx.x] = clampTo(readings[threadIdx.x], allowed);
}

int main()
{
    float readings[] = {-4.f, 0.5f, 9.f}, *onDevice;
    Range allowed{0.f, 1.f};
    cudaCheck(cudaMalloc(&onDevice, sizeof readings));
    cudaCheck(cudaMemcpy(onDevice, readings, sizeof readings, cudaMemcpyHostToDevice));
    limit<<<1, 3>>>(onDevice, allowed);
    cudaCheck(cudaGetLastError());
    cudaCheck(cudaMemcpy(readings, onDevice, sizeof readings, cudaMemcpyDeviceToHost));
    cudaCheck(cudaFree(onDevice));
    return readings[0] == 0.f && readings[1] == 0.5f && readings[2] == 1.f ? 0 : 1;
}
