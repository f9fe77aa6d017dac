#include <stdio.h>
#include <stdlib.h>

__global__ void cube_small(long *v) { long t = threadIdx.x; v[t] = t * t * t; }

__global__ void cube_large(long *v, int n)
{
    long t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < n) v[t] = t * t * t;
}

int main(int argc, char **argv)
{
    int n = argc > 1 ? atoi(argv[1]) : 90, rc = 1;
    long *d = NULL, last = 0;
    if (n < 1 || n > 1000) return 1;
    if (cudaMalloc((void **)&d, n * sizeof *d) != cudaSuccess) goto out;

    if (n <= 256) {
        cube_small<<<1, n>>>(d);
        goto download;
    }
    cube_large<<<(n + 255) / 256, 256>>>(d, n);
    if (cudaGetLastError() != cudaSuccess) goto out;
download:
    if (cudaMemcpy(&last, d + n - 1, sizeof last, cudaMemcpyDeviceToHost) != cudaSuccess) goto out;
    printf("%ld\n", last);
    rc = last != (long)(n - 1) * (n - 1) * (n - 1);
out:
    if (cudaFree(d) != cudaSuccess) rc = 1;
    return rc;
}
