__global__ void scale(const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    /* 2×𝑥 */ y[i] = 2 * x[i];
}

cudaError_t launch(const float *x, float *y, int n) {
    /* 🚀 */ scale<<<(n + 255) / 256, 256>>>(x, y, n);
    return cudaSuccess;
}
