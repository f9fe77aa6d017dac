// What the tests of device code share.
#include <cstdio>

#define EXPECT(...) ((__VA_ARGS__) ? 0 : printf("wrong on line %d: %s\n", __LINE__, #__VA_ARGS__))

inline int finish() {
  const cudaError_t status = cudaDeviceSynchronize();
  printf("ended with %s\n", cudaGetErrorName(status));
  return status;
}
