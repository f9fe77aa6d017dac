// Faults in the use of Thrust, CUB, cuBLAS and cuRAND, and what the device refuses of them.
// RUN: %scenarios --cpu %s
#include "../gpu/Inputs/scenario.cuh"

#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <curand_kernel.h>
#include <thrust/device_vector.h>

SCENARIO(hostPointerToThrust) {
    int values[4] = {3, 1, 2, 0};
    thrust::sort(thrust::device, values, values + 4); // expect: host-pointer-to-kernel | 'thrust::sort' follows parameter 2
}

SCENARIO(rawPointerIsTakenForTheHosts) {
    Zeros<> values(4);
    thrust::sort(values.data, values + 4); // expect: device-pointer-on-host
}

__global__ void sumTooMany(int *values) {
    values[0] = thrust::reduce(thrust::seq, values, values + 5); // expect(overrunInThread): out-of-bounds
}

SCENARIO(overrunInThread) {
    sumTooMany<<<1, 1>>>(Zeros<>(4));
    DONE();
}

SCENARIO(outputIsShort) {
    thrust::device_vector<int> in(10), out(9);
    thrust::transform(in.begin(), in.end(), out.begin(), thrust::negate<int>()); // expect: out-of-bounds | thrust::transform, at element 9, writes
}

SCENARIO(elementIsPastTheEnd) {
    thrust::device_vector<int> values(10);
    values[10] = 1; // expect: memcpy-size
}

struct Count {
    __device__ void operator()(int value) const { ++bins[value]; }
    int *bins;
};

SCENARIO(functorRaces) {
    thrust::device_vector<int> values(64);
    thrust::for_each(values.begin(), values.end(), Count{Zeros<>(4)}); // expect: same-address-write
}

SCENARIO(sumOfUnwritten) {
    thrust::device_ptr<int> values = thrust::device_malloc<int>(8);
    thrust::reduce(values, values + 8); // expect: uninitialized-memory
    thrust::device_free(values);
}

SCENARIO(thrustIsNotAwaited) {
    int *values;
    OK(cudaMallocManaged(&values, 8 * sizeof(int)));
    thrust::fill(thrust::cuda::par_nosync, values, values + 8, 1);
    printf("%d\n", values[0]); // expect: missing-sync
    OK(cudaFree(values));
}

SCENARIO(hostFunctionOnTheDevice) {
    thrust::device_vector<int> values(4);
    thrust::generate(values.begin(), values.end(), rand); // refused: the function that Thrust is given by its address
}

__global__ void reuseStorage(int *out) {
    __shared__ cub::BlockReduce<int, 64>::TempStorage storage;
    const int first = cub::BlockReduce<int, 64>(storage).Sum(threadIdx.x); // expect(storageIsReused): data-race
    out[threadIdx.x] = cub::BlockReduce<int, 64>(storage).Sum(first);
}

SCENARIO(storageIsReused) {
    reuseStorage<<<1, 64>>>(Zeros<>(64));
    DONE();
}

SCENARIO(cubLacksIt) {
    size_t bytes;
    Zeros<> values(4);
    cub::DeviceSelect::Unique(nullptr, bytes, values.data, values.data, values.data, 4); // refused: cub::DeviceSelect::Unique
}

struct Blas {
    Blas() { cublasCreate(&handle); }
    ~Blas() { cublasDestroy(handle); }
    operator cublasHandle_t() const { return handle; }
    cublasHandle_t handle;
};
const float one = 1;
const auto N = CUBLAS_OP_N;

SCENARIO(leadingDimensionIsShort) {
    Zeros<float> a(6), b(6), c(9);
    const auto status = cublasSgemm(Blas(), N, N, 3, 3, 2, &one, a, 2, b, 2, &one, c, 3); // expect: library-argument | leading dimension of 'A' is 2
    puts(cublasGetStatusName(status));
    OK(status != CUBLAS_STATUS_INVALID_VALUE);
}

SCENARIO(matrixIsShort) {
    Zeros<float> a(6), b(6), c(4);
    cublasSgemm(Blas(), N, N, 3000, 3, 0, &one, a, 3000, b, 2, &one, c, 3000); // expect: library-argument | up to element 8999 of its operand 'C', which has only 4
}

SCENARIO(vectorIsOnTheHost) {
    float x[4] = {};
    cublasSscal(Blas(), 4, &one, x, 1); // expect: host-pointer-to-kernel
}

SCENARIO(factorIsOnTheDevice) {
    Zeros<float> x(4);
    cublasSscal(Blas(), 4, x, x, 1); // expect: device-pointer-on-host
}

SCENARIO(resultIsUnwritten) {
    float *y;
    OK(cudaMalloc(&y, 4 * sizeof(float)));
    cublasSaxpy(Blas(), 4, &one, Zeros<float>(4), 1, y, 1); // expect: uninitialized-memory
    OK(cudaFree(y));
}

SCENARIO(blasIsNotAwaited) {
    Blas blas;
    Zeros<float> x(4);
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    DONE();
    cublasSetStream(blas, stream);
    cublasSscal(blas, 4, &one, x, 1);
    float host[4];
    cublasGetVector(4, sizeof(float), x, 1, host, 1); // expect: missing-sync | cublasSscal
    DONE();
}

SCENARIO(normalsAreOdd) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    OK(curandGenerateNormal(generator, Zeros<float>(5), 5, 0, 1) != CURAND_STATUS_LENGTH_NOT_MULTIPLE); // expect: library-argument
}

__global__ void shareState(curandState *state, float *out) {
    out[threadIdx.x] = curand_uniform(state); // expect(stateIsShared): data-race
}

SCENARIO(stateIsShared) {
    shareState<<<1, 64>>>(Zeros<curandState>(1), Zeros<float>(64));
    DONE();
}

SCENARIO(generatorIsLacked) {
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_MTGP32); // refused: MTGP32
}
