#include <cstdio>
#include <cstdlib>
#include <vector>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

__global__ void firstNegative(const int *v, int *where, int *count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned votes = __ballot_sync(~0u, v[i] < 0);
    const int leader = votes ? __ffs(votes) - 1 : 0;
    if (i % warpSize == leader) {
        where[i / 32] = votes ? i : -1;
        count[i / 32] += __popc(votes);
    }
}

int main() {
    const int warps = 32, n = warps * 32;
    std::vector<int> v(n), where(warps), count(warps);
    for (int &x : v) x = rand() % 20 - 2;
    int *d_v, *d_where, *d_count;
    CU(cudaMalloc(&d_v, n * sizeof(int)));
    CU(cudaMalloc(&d_where, warps * sizeof(int)));
    CU(cudaMalloc(&d_count, warps * sizeof(int)));
    CU(cudaMemcpy(d_v, v.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    CU(cudaMemset(d_count, 0, warps * sizeof(int)));
    firstNegative<<<n / 256, 256>>>(d_v, d_where, d_count);
    CU(cudaGetLastError());
    CU(cudaMemcpy(where.data(), d_where, warps * sizeof(int), cudaMemcpyDeviceToHost));
    CU(cudaMemcpy(count.data(), d_count, warps * sizeof(int), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_v));
    CU(cudaFree(d_where));
    CU(cudaFree(d_count));
    for (int w = 0; w < warps; w++) {
        int first = -1, total = 0;
        for (int i = 32 * w + 31; i >= 32 * w; i--)
            if (v[i] < 0) first = i, total++;
        if (where[w] != first || count[w] != total) return 1;
    }
    return 0;
}
