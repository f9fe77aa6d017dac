#include <cstdio>
#include <cstdlib>
#include <utility>

static void insist(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

template <class F> class Finally {
    F action_;
public:
    explicit Finally(F action) : action_(std::move(action)) {}
    Finally(const Finally &) = delete;
    ~Finally() { action_(); }
};

__global__ void number(int *v) { v[threadIdx.x] = threadIdx.x; }
__global__ void mirror(int *v) { v[threadIdx.x] = blockDim.x - 1 - v[threadIdx.x]; }

void sequence(int *v, int n, bool descending) {
    Finally atExit([] { insist(cudaGetLastError()); });
    number<<<1, n>>>(v);
    if (!descending) return;
    mirror<<<1, n>>>(v);
}

int main() {
    int h[40], *d;
    insist(cudaMalloc(&d, sizeof h));
    sequence(d, 20, false);
    sequence(d + 20, 20, true);
    insist(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    insist(cudaFree(d));
    return h[19] == 19 && h[20] == 19 && h[39] == 0 ? 0 : 1;
}
