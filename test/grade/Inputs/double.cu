// A right answer to the exercise of docs/examples/gradescope.
#include <cstdio>
#include <cstdlib>

__global__ void twice(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= 2;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1;
  float *values;
  if (cudaMallocManaged(&values, n * sizeof(float)))
    return 1;
  for (int i = 0; i < n; ++i)
    if (scanf("%f", &values[i]) != 1)
      return 1;
  twice<<<(n + 255) / 256, 256>>>(values, n);
  if (cudaGetLastError() || cudaDeviceSynchronize())
    return 1;
  for (int i = 0; i < n; ++i)
    printf("%g\n", values[i]);
  return cudaFree(values);
}
