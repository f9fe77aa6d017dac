#include <cstdio>
#include <cstdlib>
#include <vector>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

template <typename T, int BLOCK>
__global__ void sumSquares(const T *v, int n, T *total) {
    __shared__ T part[BLOCK];
    const int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
    part[t] = i < n ? v[i] * v[i] : T(0);
    __syncthreads();
    for (int span = BLOCK / 2; span > 0; span >>= 1) {
        if (t < span) part[t] += part[t + span];
        __syncthreads();
    }
    if (t == 0) *total += part[0];
}

int main(int argc, char **argv) {
    const int n = argc > 1 ? atoi(argv[1]) : 50000;
    if (n < 1 || n > 10000000) return 1;
    std::vector<int> v(n);
    int expected = 0, total = 0, *d_v, *d_total;
    for (int &x : v) {
        x = rand() % 10;
        expected += x * x;
    }
    CU(cudaMalloc(&d_v, n * sizeof(int)));
    CU(cudaMalloc(&d_total, sizeof(int)));
    CU(cudaMemcpy(d_v, v.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    CU(cudaMemset(d_total, 0, sizeof(int)));
    sumSquares<int, 128><<<(n + 127) / 128, 128>>>(d_v, n, d_total);
    CU(cudaGetLastError());
    CU(cudaMemcpy(&total, d_total, sizeof(int), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_v));
    CU(cudaFree(d_total));
    return total != expected;
}
