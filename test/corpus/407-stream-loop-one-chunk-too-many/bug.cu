#include <cstdio>
#include <cstdlib>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

__global__ void squareMod(int *v, int first) {
    int i = first + blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = (i % 1000) * (i % 1000);
}

int main() {
    const int chunks = 64, chunkLen = 1 << 14, n = chunks * chunkLen;
    const size_t chunkBytes = chunkLen * sizeof(int);
    int *pinned, *dev;
    must(cudaHostAlloc(&pinned, chunks * chunkBytes, cudaHostAllocDefault));
    must(cudaMalloc(&dev, chunks * chunkBytes));
    cudaStream_t pool[4];
    for (int s = 0; s < 4; ++s) must(cudaStreamCreate(&pool[s]));

    for (int c = 0; c < chunks; ++c) {
        squareMod<<<chunkLen / 256, 256, 0, pool[c % 4]>>>(dev, c * chunkLen);
        must(cudaGetLastError());
    }
    for (int c = 0; c <= chunks; ++c) {
        const int at = c * chunkLen;
        must(cudaMemcpyAsync(&pinned[at], &dev[at], chunkBytes, cudaMemcpyDeviceToHost, pool[c % 4]));
    }
    must(cudaDeviceSynchronize());

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += pinned[i] != (i % 1000) * (i % 1000);
    for (int s = 0; s < 4; ++s) must(cudaStreamDestroy(pool[s]));
    must(cudaFree(dev));
    must(cudaFreeHost(pinned));
    return wrong != 0;
}
