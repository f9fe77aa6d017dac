// Reads a count, prints the sum of that many numbers, and overruns its buffer if there are over 10.
#include <cstdio>

__global__ void number(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
    int count = 0, *out, values[10], sum = 0;
    if (scanf("%d", &count) != 1 || cudaMalloc(&out, sizeof values)) return 7;
    number<<<1, count>>>(out);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    for (int value : values) sum += value;
    printf("sum %d\n", sum);
    cudaFree(out);
}
