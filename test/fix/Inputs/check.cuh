#ifndef CHECK_CUH
#define CHECK_CUH
#include <stdlib.h>
#define gpuErrchk(status) { stopOn((status), __LINE__); }
inline void stopOn(cudaError_t status, int line, bool isFatal = true) {
  if (status != cudaSuccess) {
    if (isFatal)
      exit(line);
  }
}
#endif
