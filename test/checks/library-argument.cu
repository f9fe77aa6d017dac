// DEFINE: %{only} = --disable all --enable library-argument
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

const float one = 1, zero = 0;

void leadingDimensions(cublasHandle_t blas, float *a, float *b, float *c, int m, int n, int k) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &zero, c, m);
    cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one, a, k, b, k, &zero, c, m);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, k, b, k, &zero, c, m); // expect: library-argument
    // CHECK: the leading dimension of 'a'
}

void givenLeadingDimensions(cublasHandle_t blas, float *a, float *b, float *c, int m, int n, int k,
                            int lda, int ldb, int ldc) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc);
}

void vectors(cublasHandle_t blas) {
    float *x, *y;
    cudaMalloc(&x, 100 * sizeof(float));
    cudaMalloc(&y, 100 * sizeof(float));
    cublasSaxpy(blas, 100, &one, x, 1, y, 1);
    cublasSaxpy(blas, 50, &one, x, 2, y, 1);
    cublasSaxpy(blas, 100, &one, x, 2, y, 1); // expect: library-argument
    // CHECK: reads up to element 198 of 'x', which has only 100
}

void transforms() {
    cufftReal *samples;
    cufftComplex *spectrum;
    cudaMalloc(&samples, 64 * sizeof(cufftReal));
    cudaMalloc(&spectrum, 33 * sizeof(cufftComplex));
    cufftHandle plan;
    cufftPlan1d(&plan, 64, CUFFT_R2C, 1);
    cufftExecR2C(plan, samples, spectrum);
    cufftExecC2R(plan, spectrum, samples); // expect: library-argument
    // CHECK: its plan is for another kind of transform
}

void numbers(curandGenerator_t generator) {
    float *values;
    cudaMalloc(&values, 101 * sizeof(float));
    curandGenerateUniform(generator, values, 101);
    curandGenerateNormal(generator, values, 100, 0, 1);
    curandGenerateNormal(generator, values, 101, 0, 1); // expect: library-argument
    // CHECK: it makes numbers in pairs
}

float sums(const thrust::device_vector<float> &x, const thrust::device_vector<int> &counts) {
    return thrust::reduce(x.begin(), x.end(), 0.0f) +
           thrust::reduce(counts.begin(), counts.end(), 0) +
           thrust::reduce(x.begin(), x.end(), 0); // expect: library-argument
}

template <int Threads> __global__ void total(float *out) {
    using Reduce = cub::BlockReduce<float, 128>;
    __shared__ typename Reduce::TempStorage storage;
    float sum = Reduce(storage).Sum(1.0f); // expect: library-argument
    // CHECK: is made for blocks of 128 threads, but has 256
    if (threadIdx.x == 0) *out = sum;
}
void collectives(float *out) {
    total<128><<<1, 128>>>(out);
    total<256><<<1, 256>>>(out);
}
