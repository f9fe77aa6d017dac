#include <stdio.h>
#include <stdlib.h>

#define SAFE(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__global__ void collatz(int *steps, int count)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= count) return;
    int s = 0;
    for (long long x = id + 1; x != 1; s++) x = x % 2 ? 3 * x + 1 : x / 2;
    steps[id] = s;
}

int main()
{
    int count, answer, *d_steps;
    printf("How many numbers? ");
    if (scanf("%d", &count) != 1 || count < 27 || count > 100000) count = 100;

    SAFE(cudaMalloc((void **)&d_steps, count * sizeof(int)));
    collatz<<<(count + 63) / 64, 64>>>(d_steps, count);
    cudaGetErrorString(cudaGetLastError());
    SAFE(cudaMemcpy(&answer, d_steps + 26, sizeof(int), cudaMemcpyDeviceToHost));
    SAFE(cudaFree(d_steps));
    printf("27 takes %d steps\n", answer);
    return answer == 111 ? 0 : 1;
}
