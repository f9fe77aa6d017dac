#include <memory>
#include <stdexcept>
#include <vector>

inline void Check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct Job {
  int id;
  std::shared_ptr<int[]> output;
};

std::shared_ptr<int[]> MakeOutput(int n) {
  int *raw = nullptr;
  Check(cudaMalloc(&raw, n * sizeof(int)));
  return std::shared_ptr<int[]>(raw, [](int *p) { Check(cudaFree(p)); });
}

__global__ void Work(int *output, int id) { output[threadIdx.x] = id * 100 + threadIdx.x; }

int main() {
  const int n = 16;
  std::vector<Job> jobs;
  jobs.push_back({1, MakeOutput(n)});
  jobs.push_back({2, MakeOutput(n)});
  jobs.push_back({3, MakeOutput(n)});

  for (const auto &[id, output] : jobs) Work<<<1, n>>>(output.get(), id);
  Check(cudaGetLastError());

  for (const Job &job : jobs) {
    int last = 0;
    Check(cudaMemcpy(&last, job.output.get() + n - 1, sizeof last, cudaMemcpyDefault));
    if (last != job.id * 100 + n - 1) return 1;
  }
  return 0;
}
