__global__ void scale(const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[i] = 2 * x[i];
}

cudaError_t launchScale(const float *x, float *y, int n) {
    scale<<<(n + 255) / 256, 256>>>(x, y, n);
    return cudaGetLastError();
}
