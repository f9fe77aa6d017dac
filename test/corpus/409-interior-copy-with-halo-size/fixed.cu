#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)
#define RADIUS 2

__global__ void window(const int *padded, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int acc = 0;
    for (int k = 0; k <= 2 * RADIUS; k++) acc += padded[i + k];
    out[i] = acc;
}

int main(void)
{
    int n = 0;
    if (scanf("%d", &n) != 1 || n < 8 || n > 1 << 24) n = 4000;
    size_t size = n * sizeof(int), halo_size = (n + 2 * RADIUS) * sizeof(int);
    int *signal = (int *)malloc(size), *d_signal, *d_padded;
    if (signal == NULL) return 1;
    for (int i = 0; i < n; i++) signal[i] = 1;

    CHECK(cudaMalloc(&d_signal, size));
    CHECK(cudaMalloc(&d_padded, halo_size));
    CHECK(cudaMemcpy(d_signal, signal, size, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(d_padded, 0, halo_size));
    CHECK(cudaMemcpy(d_padded + RADIUS, d_signal, size, cudaMemcpyDeviceToDevice));
    window<<<(n + 255) / 256, 256>>>(d_padded, d_signal, n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(signal, d_signal, size, cudaMemcpyDeviceToHost));

    int ok = signal[0] == 3 && signal[n / 2] == 5 && signal[n - 1] == 3;
    CHECK(cudaFree(d_padded));
    CHECK(cudaFree(d_signal));
    free(signal);
    return !ok;
}
