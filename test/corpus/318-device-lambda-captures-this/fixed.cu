#include <cstdio>
#include <cstdlib>

static void check(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

template <class F> __global__ void forEach(int n, F body) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) body(i);
}

struct Ruler {
    int *marks = nullptr;
    int spacing = 5;

    void draw(int n) {
        int *out = marks;
        int gap = spacing;
        auto body = [=] __device__(int i) { out[i] = i * gap; };
        forEach<<<(n + 31) / 32, 32>>>(n, body);
        check(cudaGetLastError());
    }
};

int main() {
    int seen[50];
    Ruler ruler;
    check(cudaMalloc(&ruler.marks, sizeof seen));
    ruler.draw(50);
    check(cudaMemcpy(seen, ruler.marks, sizeof seen, cudaMemcpyDeviceToHost));
    check(cudaFree(ruler.marks));
    return seen[49] == 245 ? 0 : 1;
}
