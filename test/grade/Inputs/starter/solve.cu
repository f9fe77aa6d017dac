#include "course.cuh"

__global__ void scale(float *values, int n) {
    // TODO
}

void solve(float *values, int n) {
    float *spare;
    cudaMalloc(&spare, n * sizeof(float));
    scale<<<(n + 255) / 256, 256>>>(values, n);
    if (cudaGetLastError() != cudaSuccess) abort();
    cudaMemcpy(spare, values, 4, cudaMemcpyDeviceToDevice);
    // MORE
    cudaFree(spare);
}
