#include <stdio.h>

#define LANES 4
#define WIDTH 40

__global__ void stamp(short *row, short lane) { row[threadIdx.x] = lane; }

static int lane_failed(cudaStream_t s)
{
    return cudaStreamSynchronize(s) != cudaSuccess || cudaGetLastError() != cudaSuccess;
}

int main(void)
{
    short rows[LANES][WIDTH], *d;
    if (cudaMalloc((void **)&d, sizeof rows)) return 1;
    for (short k = 0; k < LANES; k++) {
        cudaStream_t s;
        if (cudaStreamCreate(&s)) return 1;
        stamp<<<1, WIDTH, 0, s>>>(d + k * WIDTH, k);
        if (lane_failed(s)) {
            fprintf(stderr, "lane %d failed\n", k);
            return 1;
        }
        if (cudaStreamDestroy(s)) return 1;
    }
    if (cudaMemcpy(rows, d, sizeof rows, cudaMemcpyDeviceToHost) || cudaFree(d)) return 1;
    for (int k = 0; k < LANES; k++)
        if (rows[k][WIDTH - 1] != k) return 1;
    return 0;
}
