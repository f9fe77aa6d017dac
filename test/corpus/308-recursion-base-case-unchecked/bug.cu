#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

static void ok(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

__global__ void foldHalves(int *v, int half) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < half) v[i] += v[i + half];
}

__global__ void finishSerially(int *v, int n) {
    for (int i = 1; i < n; ++i) v[0] += v[i];
}

void total(int *v, int n) {
    if (n <= 8 || n % 2) {
        finishSerially<<<1, 1>>>(v, n);
        return;
    }
    foldHalves<<<(n / 2 + 127) / 128, 128>>>(v, n / 2);
    ok(cudaGetLastError());
    total(v, n / 2);
}

int main() {
    std::vector<int> h(1024);
    std::iota(h.begin(), h.end(), 1);
    int *d, sum = 0;
    ok(cudaMalloc(&d, h.size() * sizeof(int)));
    ok(cudaMemcpy(d, h.data(), h.size() * sizeof(int), cudaMemcpyHostToDevice));
    total(d, (int)h.size());
    ok(cudaMemcpy(&sum, d, sizeof sum, cudaMemcpyDeviceToHost));
    ok(cudaFree(d));
    return sum != 1024 * 1025 / 2;
}
