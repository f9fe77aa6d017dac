#include <cstdio>
#include <cstdlib>

__global__ void first(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; } // expect: out-of-bounds
__global__ void second(int *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 2; } // expect: out-of-bounds

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  int *out, rounds = 0, typed = 64;
  const int given = atoi(argv[2]);
  if (cudaMalloc(&out, given * sizeof(int)) != cudaSuccess)
    return 1;
  first<<<(given + 63) / 64, 64>>>(out);
  if (cudaGetLastError() != cudaSuccess || cudaFree(out) != cudaSuccess)
    return 1;
  if (scanf("%d,%d", &rounds, &typed) != 2 || cudaMalloc(&out, typed * sizeof(int)) != cudaSuccess)
    return 1;
  second<<<(typed + 63) / 64, 64>>>(out);
  return cudaGetLastError() != cudaSuccess || cudaFree(out) != cudaSuccess;
}
