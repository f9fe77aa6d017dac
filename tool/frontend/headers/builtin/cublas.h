// cuBLAS's first interface, which has no handles.
#ifndef CUVET_CUBLAS_H
#define CUVET_CUBLAS_H

#include "cublas_api.h"

#define cublasStatus cublasStatus_t

#define CUVET_ROUTINES(T, upper, lower)                                                            \
  int cublasI##lower##amax(int n, const T *x, int incx);                                           \
  int cublasI##lower##amin(int n, const T *x, int incx);                                           \
  void cublas##upper##axpy(int n, T alpha, const T *x, int incx, T *y, int incy);                  \
  void cublas##upper##copy(int n, const T *x, int incx, T *y, int incy);                           \
  void cublas##upper##scal(int n, T alpha, T *x, int incx);                                        \
  void cublas##upper##swap(int n, T *x, int incx, T *y, int incy);                                 \
  void cublas##upper##gemv(char forA, int m, int n, T alpha, const T *a, int lda, const T *x,      \
                           int incx, T beta, T *y, int incy);                                      \
  void cublas##upper##trsv(char part, char forA, char diagonal, int n, const T *a, int lda, T *x,  \
                           int incx);                                                              \
  void cublas##upper##gemm(char forA, char forB, int m, int n, int k, T alpha, const T *a,         \
                           int lda, const T *b, int ldb, T beta, T *c, int ldc);                   \
  void cublas##upper##symm(char side, char part, int m, int n, T alpha, const T *a, int lda,       \
                           const T *b, int ldb, T beta, T *c, int ldc);                            \
  void cublas##upper##syrk(char part, char forA, int n, int k, T alpha, const T *a, int lda,       \
                           T beta, T *c, int ldc);                                                 \
  void cublas##upper##trmm(char side, char part, char forA, char diagonal, int m, int n, T alpha,  \
                           const T *a, int lda, T *b, int ldb);                                    \
  void cublas##upper##trsm(char side, char part, char forA, char diagonal, int m, int n, T alpha,  \
                           const T *a, int lda, T *b, int ldb);
#define CUVET_REAL_ROUTINES(T, upper)                                                              \
  T cublas##upper##asum(int n, const T *x, int incx);                                              \
  T cublas##upper##nrm2(int n, const T *x, int incx);                                              \
  T cublas##upper##dot(int n, const T *x, int incx, const T *y, int incy);                         \
  void cublas##upper##rot(int n, T *x, int incx, T *y, int incy, T cosine, T sine);                \
  void cublas##upper##ger(int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, \
                          int lda);

extern "C" {
cublasStatus cublasInit();
cublasStatus cublasShutdown();
cublasStatus cublasGetError();
cublasStatus cublasGetVersion(int *version);
cublasStatus cublasAlloc(int count, int elementBytes, void **pointer);
cublasStatus cublasFree(void *pointer);
cublasStatus cublasSetKernelStream(cudaStream_t);

CUVET_ROUTINES(float, S, s)
CUVET_ROUTINES(double, D, d)
CUVET_ROUTINES(cuComplex, C, c)
CUVET_ROUTINES(cuDoubleComplex, Z, z)
CUVET_REAL_ROUTINES(float, S)
CUVET_REAL_ROUTINES(double, D)
}

#undef CUVET_ROUTINES
#undef CUVET_REAL_ROUTINES

#endif
