#include <cstdio>

__global__ void toUpper(char *text, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length && text[i] >= 'a' && text[i] <= 'z') text[i] -= 32;
}

cudaError_t Shout(char *text, int length) {
  char *staged = nullptr;
  cudaError_t status = cudaMalloc(&staged, length);
  if (status == cudaSuccess) {
    status = cudaMemcpy(staged, text, length, cudaMemcpyHostToDevice);
  }
  if (status == cudaSuccess) {
    toUpper<<<(length + 31) / 32, 32>>>(staged, length);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) {
    status = cudaMemcpy(text, staged, length, cudaMemcpyDeviceToHost);
  }
  cudaError_t released = cudaFree(staged);
  return status != cudaSuccess ? status : released;
}

int main() {
  char text[] = "mind the gap";
  if (cudaError_t status = Shout(text, sizeof(text) - 1)) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
  }
  std::puts(text);
  return text[0] == 'M' && text[11] == 'P' ? 0 : 1;
}
