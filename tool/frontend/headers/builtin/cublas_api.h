// The commonly used part of cuBLAS, under the names that the library exports.
#ifndef CUVET_CUBLAS_API_H
#define CUVET_CUBLAS_API_H

#include "cuComplex.h"
#include "cuda_bf16.h"

// Programs test this to learn whether cuBLAS is declared.
#define CUBLAS_API_H_

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// The parameters that every matrix product starts with.
#define CUVET_PRODUCT                                                                              \
  cublasHandle_t, cublasOperation_t forA, cublasOperation_t forB, int m, int n, int k

#define CUVET_PRODUCTS(T, letter, version)                                                         \
  cublasStatus_t cublas##letter##gemm##version(CUVET_PRODUCT, const T *alpha, const T *a, int lda, \
                                               const T *b, int ldb, const T *beta, T *c, int ldc); \
  cublasStatus_t cublas##letter##gemmBatched(CUVET_PRODUCT, const T *alpha, const T *const *a,     \
                                             int lda, const T *const *b, int ldb, const T *beta,   \
                                             T *const *c, int ldc, int batches);                   \
  cublasStatus_t cublas##letter##gemmStridedBatched(                                               \
      CUVET_PRODUCT, const T *alpha, const T *a, int lda, long long strideA, const T *b, int ldb,  \
      long long strideB, const T *beta, T *c, int ldc, long long strideC, int batches);

#define CUVET_REAL_ROUTINES(T, upper, lower)                                                       \
  cublasStatus_t cublasI##lower##amax_v2(cublasHandle_t, int n, const T *x, int incx, int *index); \
  cublasStatus_t cublasI##lower##amin_v2(cublasHandle_t, int n, const T *x, int incx, int *index); \
  cublasStatus_t cublas##upper##asum_v2(cublasHandle_t, int n, const T *x, int incx, T *result);   \
  cublasStatus_t cublas##upper##nrm2_v2(cublasHandle_t, int n, const T *x, int incx, T *result);   \
  cublasStatus_t cublas##upper##axpy_v2(cublasHandle_t, int n, const T *alpha, const T *x,         \
                                        int incx, T *y, int incy);                                 \
  cublasStatus_t cublas##upper##copy_v2(cublasHandle_t, int n, const T *x, int incx, T *y,         \
                                        int incy);                                                 \
  cublasStatus_t cublas##upper##dot_v2(cublasHandle_t, int n, const T *x, int incx, const T *y,    \
                                       int incy, T *result);                                       \
  cublasStatus_t cublas##upper##scal_v2(cublasHandle_t, int n, const T *alpha, T *x, int incx);    \
  cublasStatus_t cublas##upper##swap_v2(cublasHandle_t, int n, T *x, int incx, T *y, int incy);    \
  cublasStatus_t cublas##upper##gemv_v2(cublasHandle_t, cublasOperation_t, int m, int n,           \
                                        const T *alpha, const T *a, int lda, const T *x, int incx, \
                                        const T *beta, T *y, int incy);                            \
  cublasStatus_t cublas##upper##ger_v2(cublasHandle_t, int m, int n, const T *alpha, const T *x,   \
                                       int incx, const T *y, int incy, T *a, int lda);             \
  cublasStatus_t cublas##upper##geam(                                                              \
      cublasHandle_t, cublasOperation_t forA, cublasOperation_t forB, int m, int n,                \
      const T *alpha, const T *a, int lda, const T *beta, const T *b, int ldb, T *c, int ldc);     \
  cublasStatus_t cublas##upper##syrk_v2(cublasHandle_t, cublasFillMode_t, cublasOperation_t,       \
                                        int n, int k, const T *alpha, const T *a, int lda,         \
                                        const T *beta, T *c, int ldc);                             \
  cublasStatus_t cublas##upper##trsm_v2(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,        \
                                        cublasOperation_t, cublasDiagType_t, int m, int n,         \
                                        const T *alpha, const T *a, int lda, T *b, int ldb);       \
  cublasStatus_t cublas##upper##getrfBatched(cublasHandle_t, int n, T *const *a, int lda,          \
                                             int *pivots, int *status, int batches);

#define CUVET_TRANSFER(name, ...)                                                                  \
  cublasStatus_t name(__VA_ARGS__, int elementBytes, const void *source, int sourceStride,         \
                      void *destination, int destinationStride);                                   \
  cublasStatus_t name##Async(__VA_ARGS__, int elementBytes, const void *source, int sourceStride,  \
                             void *destination, int destinationStride, cudaStream_t);

// The precision is given as a cublasComputeType_t or, in older programs, as a cudaDataType.
#define CUVET_MIXED_PRODUCTS(Precision)                                                            \
  cublasStatus_t cublasGemmEx(CUVET_PRODUCT, const void *alpha, const void *a, cudaDataType,       \
                              int lda, const void *b, cudaDataType, int ldb, const void *beta,     \
                              void *c, cudaDataType, int ldc, Precision, cublasGemmAlgo_t);        \
  cublasStatus_t cublasGemmStridedBatchedEx(                                                       \
      CUVET_PRODUCT, const void *alpha, const void *a, cudaDataType, int lda, long long strideA,   \
      const void *b, cudaDataType, int ldb, long long strideB, const void *beta, void *c,          \
      cudaDataType, int ldc, long long strideC, int batches, Precision, cublasGemmAlgo_t);

extern "C" {
cublasStatus_t cublasCreate_v2(cublasHandle_t *);
cublasStatus_t cublasDestroy_v2(cublasHandle_t);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *);
cublasStatus_t cublasGetStream_v2(cublasHandle_t, cudaStream_t *);
cublasStatus_t cublasSetStream_v2(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t, cublasPointerMode_t *);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t, cublasPointerMode_t);
cublasStatus_t cublasGetMathMode(cublasHandle_t, cublasMath_t *);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t, void *workspace, size_t bytes);
const char *cublasGetStatusName(cublasStatus_t);
const char *cublasGetStatusString(cublasStatus_t);

CUVET_TRANSFER(cublasGetVector, int count)
CUVET_TRANSFER(cublasSetVector, int count)
CUVET_TRANSFER(cublasGetMatrix, int rows, int columns)
CUVET_TRANSFER(cublasSetMatrix, int rows, int columns)
CUVET_REAL_ROUTINES(float, S, s)
CUVET_REAL_ROUTINES(double, D, d)
CUVET_PRODUCTS(float, S, _v2)
CUVET_PRODUCTS(double, D, _v2)
CUVET_PRODUCTS(cuComplex, C, _v2)
CUVET_PRODUCTS(cuDoubleComplex, Z, _v2)
CUVET_PRODUCTS(__half, H, )
CUVET_MIXED_PRODUCTS(cublasComputeType_t)
}

CUVET_MIXED_PRODUCTS(cudaDataType)

#undef CUVET_PRODUCT
#undef CUVET_PRODUCTS
#undef CUVET_REAL_ROUTINES
#undef CUVET_TRANSFER
#undef CUVET_MIXED_PRODUCTS

#endif
