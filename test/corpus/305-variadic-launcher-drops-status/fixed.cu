#include <cstdio>
#include <cstdlib>

static void must(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

template <typename... Args>
cudaError_t runAndWait(void (*kernel)(Args...), dim3 grid, dim3 block, cudaStream_t s, Args... args) {
    void *packed[] = {&args...};
    cudaError_t e = cudaLaunchKernel((const void *)kernel, grid, block, packed, 0, s);
    if (e != cudaSuccess) return e;
    return cudaStreamSynchronize(s);
}

__global__ void arithmetic(int *out, int first, int step) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = first + step * i;
}

int main() {
    int terms[128], *d;
    cudaStream_t s;
    must(cudaStreamCreate(&s));
    must(cudaMalloc(&d, sizeof terms));
    must(runAndWait(arithmetic, dim3(2), dim3(64), s, d, 7, 3));
    must(cudaMemcpy(terms, d, sizeof terms, cudaMemcpyDeviceToHost));
    must(cudaFree(d));
    must(cudaStreamDestroy(s));
    for (int i = 0; i < 128; i++)
        if (terms[i] != 7 + 3 * i) return 1;
    return 0;
}
