#include "course.cuh"

int main() {
    const int n = 1000;
    float *values;
    cudaMalloc(&values, n * sizeof(float));
    cudaMemset(values, 0, n * sizeof(float));
    solve(values, n);
    cudaThreadSynchronize();
    return cudaFree(values) != cudaSuccess;
}
