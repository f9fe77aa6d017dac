#include <stdint.h>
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

__global__ void split_channels(const uint32_t *packed, float *planes, int pixels)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= pixels) return;
    for (int c = 0; c < 4; c++)
        planes[c * pixels + i] = (float)(packed[i] >> (8 * c) & 255);
}

int main(void)
{
    int pixels;
    if (scanf("%d", &pixels) != 1 || pixels < 1 || pixels > 1 << 22) pixels = 5000;
    int n = pixels * 4, bad = 0;
    uint8_t *rgba = (uint8_t *)malloc(n);
    float *red = (float *)malloc(pixels * sizeof(float));
    if (!rgba || !red) exit(1);
    for (int i = 0; i < n; i++) rgba[i] = (uint8_t)(i * 7);

    uint32_t *d_packed;
    float *d_planes;
    CHECK(cudaMalloc(&d_packed, pixels * sizeof(uint32_t)));
    CHECK(cudaMalloc(&d_planes, n * sizeof(float)));
    CHECK(cudaMemcpy(d_packed, rgba, n, cudaMemcpyHostToDevice));
    split_channels<<<(pixels + 255) / 256, 256>>>(d_packed, d_planes, pixels);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(red, d_planes, pixels * sizeof(float), cudaMemcpyDeviceToHost));

    for (int i = 0; i < pixels; i++) bad |= red[i] != rgba[4 * i];
    CHECK(cudaFree(d_planes));
    CHECK(cudaFree(d_packed));
    free(red);
    free(rgba);
    return bad;
}
