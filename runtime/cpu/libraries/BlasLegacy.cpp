// cuBLAS's first interface, which has one hidden handle and keeps the last error.
#include "runtime/cpu/libraries/Blas.h"

#include <cublas.h>

#include <cctype>

namespace {

cublasStatus_t lastStatus = CUBLAS_STATUS_SUCCESS;

/// Programs need not call `cublasInit`.
cublasHandle_t handle() {
  static cublasHandle_t const only = [] {
    cublasHandle_t made = nullptr;
    cublasCreate_v2(&made);
    return made;
  }();
  return only;
}

cublasStatus_t keep(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS)
    lastStatus = status;
  return status;
}

template <class T> T answerOf(auto routine, auto... arguments) {
  T result{};
  keep(routine(handle(), arguments..., &result));
  return result;
}

cublasOperation_t operationOf(char letter) {
  return static_cast<cublasOperation_t>(std::min<std::size_t>(
      std::string_view("NTC").find(static_cast<char>(std::toupper(letter))), CUBLAS_OP_C + 1));
}

} // namespace

cublasStatus cublasInit() {
  return handle() ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
}
cublasStatus cublasShutdown() {
  return cudaDeviceSynchronize() == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                : CUBLAS_STATUS_INTERNAL_ERROR;
}
cublasStatus cublasGetError() { return std::exchange(lastStatus, CUBLAS_STATUS_SUCCESS); }
cublasStatus cublasGetVersion(int *version) { return cublasGetVersion_v2(handle(), version); }
cublasStatus cublasSetKernelStream(cudaStream_t stream) {
  return keep(cublasSetStream_v2(handle(), stream));
}

cublasStatus cublasAlloc(int count, int elementBytes, void **pointer) {
  if (count <= 0 || elementBytes <= 0)
    return keep(CUBLAS_STATUS_INVALID_VALUE);
  return keep(cudaMalloc(pointer, static_cast<size_t>(count) * elementBytes) == cudaSuccess
                  ? CUBLAS_STATUS_SUCCESS
                  : CUBLAS_STATUS_ALLOC_FAILED);
}

cublasStatus cublasFree(void *pointer) {
  return keep(cudaFree(pointer) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                               : CUBLAS_STATUS_INTERNAL_ERROR);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_ROUTINES(T, upper, lower)                                                            \
  int cublasI##lower##amax(int n, const T *x, int incx) {                                          \
    return answerOf<int>(cublasI##lower##amax_v2, n, x, incx);                                     \
  }                                                                                                \
  int cublasI##lower##amin(int n, const T *x, int incx) {                                          \
    return answerOf<int>(cublasI##lower##amin_v2, n, x, incx);                                     \
  }                                                                                                \
  T cublas##upper##asum(int n, const T *x, int incx) {                                             \
    return answerOf<T>(cublas##upper##asum_v2, n, x, incx);                                        \
  }                                                                                                \
  T cublas##upper##nrm2(int n, const T *x, int incx) {                                             \
    return answerOf<T>(cublas##upper##nrm2_v2, n, x, incx);                                        \
  }                                                                                                \
  T cublas##upper##dot(int n, const T *x, int incx, const T *y, int incy) {                        \
    return answerOf<T>(cublas##upper##dot_v2, n, x, incx, y, incy);                                \
  }                                                                                                \
  void cublas##upper##axpy(int n, T alpha, const T *x, int incx, T *y, int incy) {                 \
    keep(cublas##upper##axpy_v2(handle(), n, &alpha, x, incx, y, incy));                           \
  }                                                                                                \
  void cublas##upper##copy(int n, const T *x, int incx, T *y, int incy) {                          \
    keep(cublas##upper##copy_v2(handle(), n, x, incx, y, incy));                                   \
  }                                                                                                \
  void cublas##upper##scal(int n, T alpha, T *x, int incx) {                                       \
    keep(cublas##upper##scal_v2(handle(), n, &alpha, x, incx));                                    \
  }                                                                                                \
  void cublas##upper##swap(int n, T *x, int incx, T *y, int incy) {                                \
    keep(cublas##upper##swap_v2(handle(), n, x, incx, y, incy));                                   \
  }                                                                                                \
  void cublas##upper##gemv(char forA, int m, int n, T alpha, const T *a, int lda, const T *x,      \
                           int incx, T beta, T *y, int incy) {                                     \
    keep(cublas##upper##gemv_v2(handle(), operationOf(forA), m, n, &alpha, a, lda, x, incx, &beta, \
                                y, incy));                                                         \
  }                                                                                                \
  void cublas##upper##ger(int m, int n, T alpha, const T *x, int incx, const T *y, int incy, T *a, \
                          int lda) {                                                               \
    keep(cublas##upper##ger_v2(handle(), m, n, &alpha, x, incx, y, incy, a, lda));                 \
  }                                                                                                \
  void cublas##upper##gemm(char forA, char forB, int m, int n, int k, T alpha, const T *a,         \
                           int lda, const T *b, int ldb, T beta, T *c, int ldc) {                  \
    keep(cublas##upper##gemm_v2(handle(), operationOf(forA), operationOf(forB), m, n, k, &alpha,   \
                                a, lda, b, ldb, &beta, c, ldc));                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUVET_ROUTINES(float, S, s)
CUVET_ROUTINES(double, D, d)
