// What the tests of the libraries share.
#include <cstdio>
#include <vector>

__managed__ int failures;

#define EXPECT(...)                                                                                \
  ((__VA_ARGS__) ? 0 : (++failures, printf("line %d: %s\n", __LINE__, #__VA_ARGS__)))

inline int finish() {
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s, %d failures\n", cudaGetErrorName(status), failures);
  return status != cudaSuccess || failures != 0;
}

inline bool isNear(double value, double wanted) {
  return fabs(value - wanted) <= 1e-5 * fabs(wanted);
}

/// Device memory with these values in it.
template <class T> struct OnGpu {
  OnGpu(std::vector<T> values) : count(values.size()) {
    cudaMalloc(&data, count * sizeof(T));
    cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  }
  OnGpu(std::initializer_list<T> values) : OnGpu(std::vector<T>(values)) {}
  ~OnGpu() { cudaFree(data); }
  operator T *() const { return data; }
  std::vector<T> read() const {
    std::vector<T> values(count);
    cudaMemcpy(values.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost);
    return values;
  }
  bool is(std::vector<T> wanted) const { return read() == wanted; }

  size_t count;
  T *data;
};
