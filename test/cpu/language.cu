// The ways in which programs spell kernels, launches and variables. It checks its own results.
// RUN: cuvet nvcc --device cpu %s -o %t
// RUN: cuvet run --device cpu %t 2> %t.report | FileCheck %s --check-prefix OUTPUT
// RUN: FileCheck %s < %t.report
// CHECK: ran on the CPU, not on a GPU
// CHECK: exited with status 0
// CHECK: no findings: a clean run
#include <cstdio>

#define OK(call) ((call) ? (printf("line %d failed\n", __LINE__), exit(3)) : void())
#define IS(value) (OK(cudaGetLastError()), OK(cudaDeviceSynchronize()), OK(result != (value)))

__managed__ int result;
namespace tables {
__constant__ int weights[2][2] = {{1, 2}, {3, 4}}, offset;
struct Pair { int first, second; };
static __device__ Pair pair = {5, 6};
} // namespace tables

template <class T, int N> struct Tile { T at[N]; };
extern __shared__ __align__(16) unsigned char pool[];

__device__ int twice(int x) { return 2 * x; }
__device__ int (*chosen)(int) = twice;

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__;
#else
    return -1;
#endif
}

__device__ int next() {
    static int count = 10;
    return ++count;
}

__global__ void set(int value = 7, const int * = nullptr) { result = value; }
__global__ void set(double value) { result = -int(value); }
__global__ void variables() { result = tables::weights[1][0] + tables::offset + tables::pair.second + chosen(next()) + side(); }

template <class T, int N> __global__ void __launch_bounds__(N, 1) sum(T step) {
    __shared__ Tile<T, N> tile, spare;
    static volatile __shared__ T total;
    __shared__ union { int whole; char bytes[4]; } word;
    int *ranks = (int *)pool;
    const auto put = [=](int at) { tile.at[at] = spare.at[at] = step * at; };
    put(threadIdx.x);
    ranks[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x == 0) {
        total = word.whole = 0;
        for (int k = 0; k < N; k++) total = total + tile.at[k] + ranks[k];
        result = total;
    }
}

template <class F, class... Arguments> __global__ void apply(F function, Arguments... arguments) { result = function(arguments...); }

struct Shape { __device__ virtual int corners() const { return 4; } __device__ virtual ~Shape() {} };
struct Triangle : Shape { __device__ int corners() const override { return 3; } };
__global__ void objects() {
    Shape *shape = new Triangle;
    result = shape->corners();
    delete shape;
}

__global__ void parent(int value) { set<<<1, 1>>>(value + 1); }

__global__ void speak() {
    printf("%s %d\n", __func__, threadIdx.x);
    printf("then %d\n", threadIdx.x);
}

int main() {
    set<<<1, 1>>>();
    IS(7);
    if (result == 7) set << <1, dim3(1, 1), 0, NULL >> > (2.5);
    else set<<<1, 1>>>(0, NULL);
    IS(-2);
    const int hundred = 100;
    OK(cudaMemcpyToSymbol(tables::offset, &hundred, sizeof hundred));
    variables<<<1, 1>>>();
    IS(3 + 100 + 6 + 22 + 900);
    OK(side() != -1);
    sum<float, 8><<<1, 16 >> 1, 32>>>(2);
    IS(84);
    int step = 3;
    void *arguments[] = {&step};
    OK(cudaLaunchKernel((void *)sum<int, 4>, 1, 4, arguments, 16));
    IS(24);
    int blocks, threads;
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, sum<int, 64>) || threads != 64);
    apply<<<1, 1>>>([=] __device__(int a, int b) { return a * b + step; }, 4, 5);
    IS(23);
    objects<<<1, 1>>>();
    IS(3);
    parent<<<1, 1>>>(40);
    IS(41);

    // OUTPUT:      host first
    // OUTPUT-NEXT: speak 0
    // OUTPUT-NEXT: speak 1
    // OUTPUT-NEXT: then 0
    // OUTPUT-NEXT: then 1
    speak<<<1, 2>>>();
    puts("host first");
    IS(41);
}
