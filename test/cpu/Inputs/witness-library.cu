// Launchers of each kind, with no main.
#include <cuda_runtime.h>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

template <typename T, int Step> __global__ void stepped(T *out, int n) {
  out[INDEX] = Step; // expect: out-of-bounds
}
template <typename T, int Step> static cudaError_t step(T *out, int n) {
  stepped<T, Step><<<(n + 63) / 64, 64>>>(out, n);
  return cudaGetLastError();
}
template cudaError_t step<double, 3>(double *, int);

namespace image {
enum class Mode { Keep, Flip };
struct Job {
  const float *in;
  float *out;
  int width;
  Mode mode;
};
__global__ void flip(Job job) {
  job.out[INDEX] = -job.in[INDEX]; // expect: out-of-bounds
}
cudaError_t submit(const Job &job, cudaStream_t stream) {
  if (job.mode != Mode::Flip || job.width < 40)
    return cudaErrorInvalidValue;
  flip<<<(job.width + 31) / 32, 32, 0, stream>>>(job);
  return cudaGetLastError();
}
} // namespace image

__global__ void clear(float *out, int n) {
  out[INDEX] = 0; // expect: out-of-bounds
}
class Eraser {
public:
  explicit Eraser(int count) : count_(count) {}
  cudaError_t erase(float *out) const {
    clear<<<(count_ + 127) / 128, 128>>>(out, count_);
    return cudaGetLastError();
  }

private:
  int count_;
};

// Its launch is out of sight.
__global__ void rotate(int *cells) {
  const int next = cells[threadIdx.x + 1]; // expect: data-race
  cells[threadIdx.x] = next;
}

// Only a size that ends within a block shows this.
__global__ void mirror(float *data, int n) {
  if (INDEX < n) {
    const float own = data[INDEX];
    __syncthreads(); // expect: barrier-divergence
    data[INDEX] = -own;
  }
}
cudaError_t negate(float *data, int n) {
  mirror<<<n / 128 + (n % 128 != 0), 128>>>(data, n);
  return cudaGetLastError();
}
