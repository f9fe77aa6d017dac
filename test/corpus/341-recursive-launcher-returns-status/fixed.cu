#include <cstdio>
#include <cstdlib>

static void abortOn(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

__global__ void identity(int *all, int begin) { all[begin + threadIdx.x] = begin + threadIdx.x; }

static cudaError_t cover(int *all, int begin, int end) {
    if (end - begin <= 128) {
        void *args[] = {&all, &begin};
        return cudaLaunchKernel((const void *)identity, dim3(1), dim3(end - begin), args, 0, nullptr);
    }
    const int middle = (begin + end) / 2;
    const cudaError_t left = cover(all, begin, middle);
    return left != cudaSuccess ? left : cover(all, middle, end);
}

int main() {
    static int host[1000];
    int *all;
    abortOn(cudaMalloc(&all, sizeof host));
    abortOn(cover(all, 0, 1000));
    abortOn(cudaMemcpy(host, all, sizeof host, cudaMemcpyDeviceToHost));
    abortOn(cudaFree(all));
    for (int i = 0; i < 1000; i++)
        if (host[i] != i) return 1;
    return 0;
}
