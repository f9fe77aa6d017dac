#include <cstdio>
#include <cstdlib>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

__global__ void whiten(uint4 *__restrict__ words, size_t n, unsigned key) {
    size_t first = threadIdx.x, stride = blockDim.x;
    for (size_t i = first; i < n; i += stride) {
        uint4 w = words[i];
        w.x ^= key;
        w.y += key;
        w.z -= key;
        w.w = ~w.w;
        words[i] = w;
    }
}

int main() {
    const size_t n = size_t(1) << 24;
    uint4 *words, tail;
    must(cudaMalloc(&words, n * sizeof(uint4)));
    must(cudaMemset(words, 0, n * sizeof(uint4)));
    whiten<<<32, 1024>>>(words, n, 77u);
    must(cudaGetLastError());
    must(cudaMemcpy(&tail, words + (n - 1), sizeof tail, cudaMemcpyDeviceToHost));
    must(cudaFree(words));
    return !(tail.x == 77u && tail.y == 77u && tail.z == 0u - 77u && tail.w == ~0u);
}
