#include <stdio.h>

static cudaError_t first_error = cudaSuccess;

static void note(cudaError_t e)
{
    first_error = first_error ? first_error : e;
}

__global__ void set_all(int *v, int x) { v[threadIdx.x] = x; }
__global__ void triple(int *v) { v[threadIdx.x] *= 3; }

int main(void)
{
    int rounds, expected = 1, got = 0, *d = NULL;
    if (scanf("%d", &rounds) != 1 || rounds < 0 || rounds > 15) rounds = 5;

    note(cudaMalloc((void **)&d, 32 * sizeof(int)));
    if (first_error) goto finish;
    set_all<<<1, 32>>>(d, 1);
again:
    if (rounds-- == 0) goto collect;
    triple<<<1, 32>>>(d);
    expected *= 3;
    goto again;
collect:
    note(cudaGetLastError());
    note(cudaMemcpy(&got, d + 31, sizeof got, cudaMemcpyDeviceToHost));
finish:
    note(cudaFree(d));
    if (first_error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(first_error));
        return 1;
    }
    return got != expected;
}
