// One block that fits exactly, so neither the guard nor the cast is needed.
__global__ void clear(float *x, int rows, int length) {
  int i = threadIdx.x;
  // __syncthreads();
#if 0
  __syncthreads();
#endif
  if (i < (size_t)rows * length) x[i] = 0;
}

int main() {
  float *x;
  cudaMalloc(&x, 64 * sizeof(float));
  clear<<<1, 64>>>(x, 8, 8);
  cudaFree(x);
}
