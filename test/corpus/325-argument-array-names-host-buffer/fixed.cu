#include <stdio.h>
#include <stdlib.h>

__global__ void differences(const int *in, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i ? in[i] - in[i - 1] : 0;
}

int main(void)
{
    int n, i, failed = 1;
    int *in, *d_in = NULL, *d_out = NULL;
    void *args[3];

    if (scanf("%d", &n) != 1 || n < 2 || n > 4096) n = 300;
    in = (int *)calloc(n, sizeof *in);
    if (!in) return 1;
    for (i = 0; i < n; i++) in[i] = i * i;
    if (cudaMalloc((void **)&d_in, n * sizeof *in)) goto cleanup;
    if (cudaMalloc((void **)&d_out, n * sizeof *in)) goto cleanup;
    if (cudaMemcpy(d_in, in, n * sizeof *in, cudaMemcpyHostToDevice)) goto cleanup;

    args[0] = &d_in;
    args[1] = &d_out;
    args[2] = &n;
    if (cudaLaunchKernel((void *)differences, dim3((n + 127) / 128), dim3(128), args, 0, 0)) goto cleanup;
    if (cudaMemcpy(in, d_out, n * sizeof *in, cudaMemcpyDeviceToHost)) goto cleanup;
    failed = in[n - 1] != 2 * n - 3;

cleanup:
    if (cudaFree(d_out)) failed = 1;
    if (cudaFree(d_in)) failed = 1;
    free(in);
    return failed;
}
