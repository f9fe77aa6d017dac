// Parses with and without a toolkit: cuBLAS without handles.
#include <cublas.h>

float squareAndSum(const float *matrix, int n) {
  float *a, *c;
  cublasStatus status = cublasInit();
  cublasAlloc(n * n, sizeof(float), (void **)&a);
  cublasAlloc(n * n, sizeof(float), (void **)&c);
  cublasSetMatrix(n, n, sizeof(float), matrix, n, a, n);
  cublasSgemm('n', 'n', n, n, n, 1, a, n, a, n, 0, c, n);
  float sum = cublasSasum(n * n, c, 1);
  cublasFree(a);
  cublasFree(c);
  cublasShutdown();
  return status == CUBLAS_STATUS_SUCCESS ? sum : 0;
}
