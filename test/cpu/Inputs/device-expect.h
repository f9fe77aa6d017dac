// What the tests of device code share. A failed expectation prints its line.
#include <cstdio>

__managed__ int failures;

#define EXPECT(...)                                                                                \
  ((__VA_ARGS__) ? 0 : (atomicAdd(&failures, 1), printf("line %d: %s\n", __LINE__, #__VA_ARGS__)))

inline int finish() {
  const cudaError_t status = cudaDeviceSynchronize();
  printf("%s, %d failures\n", cudaGetErrorName(status), failures);
  return status != cudaSuccess || failures != 0;
}
