#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

struct Csr {
    int rows;
    int *offsets;
};

__global__ void degrees(Csr m, int *deg) {
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < m.rows) deg[r] = m.offsets[r + 1] - m.offsets[r];
}

static Csr toDevice(const int *offsets, int rows) {
    Csr m{rows, nullptr};
    CU(cudaMalloc(&m.offsets, sizeof(int) * rows));
    CU(cudaMemcpy(m.offsets, offsets, sizeof(int) * (rows + 1), cudaMemcpyHostToDevice));
    return m;
}

int main() {
    std::mt19937 rng(7);
    const int rows = 500 + rng() % 500;
    std::vector<int> offsets{0}, deg(rows);
    for (int r = 0; r < rows; ++r) offsets.push_back(offsets.back() + rng() % 9);

    Csr m = toDevice(offsets.data(), rows);
    int *d_deg;
    CU(cudaMalloc(&d_deg, sizeof(int) * rows));
    degrees<<<(rows + 63) / 64, 64>>>(m, d_deg);
    CU(cudaGetLastError());
    CU(cudaMemcpy(deg.data(), d_deg, sizeof(int) * rows, cudaMemcpyDeviceToHost));
    CU(cudaFree(d_deg));
    CU(cudaFree(m.offsets));
    for (int r = 0; r < rows; ++r)
        if (deg[r] != offsets[r + 1] - offsets[r]) return 1;
    return 0;
}
