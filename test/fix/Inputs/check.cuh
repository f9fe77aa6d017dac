#include <stdlib.h>
#define gpuErrchk(status) { gpuAssert((status), __LINE__); }
inline void gpuAssert(cudaError_t status, int line) {
  if (status != cudaSuccess)
    exit(line);
}
