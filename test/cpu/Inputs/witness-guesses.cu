// Findings that cuvet's own program must not confirm, and faults that only it commits.
#include <cuda_runtime.h>
#include <map>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

// The class rounds its count up, so no object of it has the witness's.
__global__ void fill(float *out) {
  out[INDEX] = 1; // expect: out-of-bounds=not-reproduced
}
class Padded {
public:
  explicit Padded(int count) : count((count + 63) / 64 * 64) {}
  cudaError_t run() const {
    float *out = nullptr;
    if (cudaMalloc(&out, count * sizeof(float)) != cudaSuccess)
      return cudaErrorMemoryAllocation;
    fill<<<(count + 63) / 64, 64>>>(out);
    const cudaError_t status = cudaGetLastError();
    cudaFree(out);
    return status;
  }

private:
  int count;
};

// Its numbers count from 1, so zeros lead out of the table, in the finding's own line.
__global__ void look(float *table, const int *numbers, const float *in) {
  atomicAdd(&table[numbers[0] - 1], in[INDEX]); // expect: out-of-bounds=not-observable
}
cudaError_t lookUp(float *table, const int *numbers, const float *in, int n) {
  look<<<(n + 63) / 64, 64>>>(table, numbers, in);
  return cudaGetLastError();
}

__global__ void mark(float *out) {
  out[INDEX] = 2; // expect: out-of-bounds=not-observable
}
cudaError_t markAll(float *out, int n, const std::map<int, int> &options) {
  mark<<<(n + 63) / 64, 64>>>(out);
  return cudaGetLastError();
}
