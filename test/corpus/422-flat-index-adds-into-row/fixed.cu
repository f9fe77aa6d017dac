#include <stdio.h>
#include <stdlib.h>

#define TRY(call) do { if ((err = (call)) != cudaSuccess) goto done; } while (0)

__global__ void row_sums(const float *a, float *sum, int rows, int cols)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int r = id / cols;
    if (r < rows)
        atomicAdd(sum + r, a[id]);
}

int main(void)
{
    cudaError_t err = cudaSuccess;
    int rows, cols, i, bad = 1;
    float *a, *sum, *d_a = NULL, *d_sum = NULL;

    if (scanf("%d %d", &rows, &cols) != 2) { rows = 70; cols = 90; }
    if (rows < 1 || cols < 2 || rows > 4096 || cols > 4096) return 1;
    a = (float *)malloc(sizeof(float) * rows * cols);
    sum = (float *)malloc(sizeof(float) * rows);
    if (!a || !sum) goto done;
    for (i = 0; i < rows * cols; i++) a[i] = (float)(i / cols % 8);

    TRY(cudaMalloc(&d_a, sizeof(float) * rows * cols));
    TRY(cudaMalloc(&d_sum, sizeof(float) * rows));
    TRY(cudaMemcpy(d_a, a, sizeof(float) * rows * cols, cudaMemcpyHostToDevice));
    TRY(cudaMemset(d_sum, 0, sizeof(float) * rows));
    row_sums<<<(rows * cols + 255) / 256, 256>>>(d_a, d_sum, rows, cols);
    TRY(cudaGetLastError());
    TRY(cudaMemcpy(sum, d_sum, sizeof(float) * rows, cudaMemcpyDeviceToHost));
    for (bad = 0, i = 0; i < rows; i++) bad |= sum[i] != (float)(i % 8 * cols);

done:
    if (err != cudaSuccess) fprintf(stderr, "%s\n", cudaGetErrorString(err));
    if (cudaFree(d_a) != cudaSuccess) bad = 1;
    if (cudaFree(d_sum) != cudaSuccess) bad = 1;
    free(a);
    free(sum);
    return bad;
}
