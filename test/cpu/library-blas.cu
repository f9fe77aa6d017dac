// cuBLAS's answers, on matrices that are small enough to multiply on paper.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu %t 2>&1 | FileCheck %s --implicit-check-not 'not checked'
// CHECK: cudaSuccess, 0 failures
// CHECK: a clean run
#include "Inputs/library-expect.h"

#include <cublas_v2.h>

using Floats = OnGpu<float>;
const float zero = 0, one = 1, two = 2;
const auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;

void vectors(cublasHandle_t blas) {
    Floats x{3, -4, 0, 12}, y{1, 1, 1, 1};
    float result;
    int index;
    EXPECT(!cublasSnrm2(blas, 4, x, 1, &result) && isNear(result, 13));
    EXPECT(!cublasSasum(blas, 2, x + 1, 2, &result) && result == 16);
    EXPECT(!cublasIsamax(blas, 4, x, 1, &index) && index == 4);
    EXPECT(!cublasIsamin(blas, 4, x, 1, &index) && index == 3);
    EXPECT(!cublasSaxpy(blas, 4, &two, x, 1, y, -1) && y.is({25, 1, -7, 7}));
    EXPECT(!cublasSdot(blas, 4, x, 1, y, 1, &result) && result == 155);
    EXPECT(!cublasSswap(blas, 2, x, 1, y, 2) && x.is({25, -7, 0, 12}) && y.is({3, 1, -4, 7}));
    EXPECT(!cublasScopy(blas, 2, x, 3, y, 1) && y.is({25, 12, -4, 7}));
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    EXPECT(!cublasSasum(blas, 2, y + 2, 1, x) && !cublasSscal(blas, 2, x, y, 1) && y.is({275, 132, -4, 7}));
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);

    float host[4] = {5, 6, 7, 8};
    EXPECT(!cublasSetVector(2, sizeof(float), host, 2, y, 1) && y.is({5, 7, -4, 7}));
    EXPECT(!cublasGetMatrix(1, 2, sizeof(float), y, 2, host, 3) && host[3] == -4 && host[1] == 6);
}

void matrices(cublasHandle_t blas) {
    // The rows of `a` are 1 3 5 and 2 4 6; those of `b` are 1 2, 0 1 and -1 0, with a gap after each column.
    Floats a{1, 2, 3, 4, 5, 6}, b{1, 0, -1, NAN, 2, 1, 0}, c{NAN, NAN, NAN, NAN}, x{1, 1, 1};
    EXPECT(!cublasSgemm(blas, N, N, 2, 2, 3, &one, a, 2, b, 4, &zero, c, 2) && c.is({-4, -4, 5, 8}));
    EXPECT(!cublasSgemm(blas, T, T, 2, 2, 3, &two, b, 4, a, 2, &one, c, 2) && c.is({-12, 6, -3, 24}));
    EXPECT(!cublasGemmEx(blas, N, T, 2, 2, 3, &one, a, CUDA_R_32F, 2, a, CUDA_R_32F, 2, &zero, c, CUDA_R_32F, 2,
                         CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT) &&
           c.is({35, 44, 44, 56}));
    EXPECT(!cublasSgemv(blas, N, 2, 3, &one, a, 2, x, 1, &zero, c, 2) && c.is({9, 44, 12, 56}));
    EXPECT(!cublasSgemv(blas, T, 2, 3, &one, a, 2, c, 2, &two, x, 1) && x.is({35, 77, 119}));
    EXPECT(!cublasSger(blas, 2, 2, &two, a, 1, a + 2, 1, c, 2) && c.is({15, 56, 20, 72}));
    EXPECT(!cublasSgeam(blas, T, N, 2, 2, &two, a, 2, &one, c, 2, c, 2) && c.is({17, 62, 24, 80}));

    const double alpha = 1, beta = 0;
    OnGpu<double> rows{1, 2, 3, 4}, products{0, 0};
    EXPECT(!cublasDgemmStridedBatched(blas, N, N, 1, 1, 2, &alpha, rows, 1, 2, rows, 2, 0, &beta, products, 1, 1, 2) &&
           products.is({5, 11}));
    OnGpu<double *> inputs{rows + 2, rows.data}, outputs{products.data, products + 1};
    EXPECT(!cublasDgemmBatched(blas, N, N, 1, 1, 2, &alpha, inputs, 1, inputs, 2, &beta, outputs, 1, 2) &&
           products.is({25, 5}));
}

int main() {
    cublasHandle_t blas;
    EXPECT(!cublasCreate(&blas));
    vectors(blas), matrices(blas);
    EXPECT(!cublasDestroy(blas));
    return finish();
}
