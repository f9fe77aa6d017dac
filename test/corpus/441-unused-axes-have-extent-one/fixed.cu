#include <algorithm>
#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

__global__ void numberRows(int *v, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < n) v[row] += row;
}

__global__ void twice(int *v, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) v[i] *= 2;
}

__global__ void bumpPerBlock(int *v) {
    if (threadIdx.x | threadIdx.y | threadIdx.z) return;
    v[blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)] += 1;
}

static int divUp(int a, int b) { return (a + b - 1) / b; }

int main() {
    const int n = 120;
    int host[n], *v;
    CU(cudaMalloc(&v, sizeof host));
    CU(cudaMemset(v, 0, sizeof host));
    numberRows<<<dim3(1, divUp(n, 32)), dim3(1, 32)>>>(v, n);
    CU(cudaGetLastError());
    const int threads = std::min(n, 256);
    twice<<<divUp(n, threads), threads>>>(v, n);
    CU(cudaGetLastError());
    bumpPerBlock<<<dim3(4, 5, 6), dim3(4, 4, 4)>>>(v);
    CU(cudaGetLastError());
    CU(cudaMemcpy(host, v, sizeof host, cudaMemcpyDeviceToHost));
    CU(cudaFree(v));
    for (int i = 0; i < n; i++)
        if (host[i] != 2 * i + 1) return 1;
    return 0;
}
