#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

static int *workspace = nullptr;
static size_t workspaceLen = 0;

static void ensure(size_t len) {
    if (len <= workspaceLen) return;
    verify(cudaFree(workspace), "release");
    verify(cudaMalloc(&workspace, len * sizeof(int)), "reserve");
    workspaceLen = len;
}

__global__ void keepEven(const int *in, int n, int *out, int *kept) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] % 2 == 0) out[atomicAdd(kept, 1)] = in[i];
}

int main() {
    ensure(16);
    std::vector<int> host(16);
    int failures = 0;
    for (int n : {100, 10, 4000, 600}) {
        ensure(2 * n + 1);
        host.resize(n);
        std::iota(host.begin(), host.end(), 0);
        int *out = workspace + n, *counter = workspace + 2 * n, kept = 0;
        verify(cudaMemcpy(workspace, host.data(), n * sizeof(int), cudaMemcpyHostToDevice), "upload");
        verify(cudaMemset(counter, 0, sizeof(int)), "clear");
        keepEven<<<(n + 127) / 128, 128>>>(workspace, n, out, counter);
        verify(cudaGetLastError(), "launch");
        verify(cudaMemcpy(&kept, counter, sizeof(int), cudaMemcpyDeviceToHost), "count");
        host.resize(kept);
        verify(cudaMemcpy(host.data(), out, kept * sizeof(int), cudaMemcpyDeviceToHost), "download");
        failures += std::accumulate(host.begin(), host.end(), 0) != (n / 2) * (n / 2 - 1);
    }
    verify(cudaFree(workspace), "release");
    return failures;
}
