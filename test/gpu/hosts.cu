// REQUIRES: gpu
// RUN: %scenarios %s -lcublas
#include "Inputs/scenario.cuh"

#include <cublas_v2.h>
#include <sys/wait.h>
#include <thread>
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <unistd.h>
#include <vector>

__global__ void increment(int *values) { values[threadIdx.x] += 1; } // expect(inAChildProcess, afterAReset, oneOfManyThreads): out-of-bounds
__global__ void await(volatile int *go, int *out) { while (!*go) {} *out = 1; }

void work(int threads, int rounds) {
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    int *values, last = 0;
    OK(cudaMallocAsync(&values, 40, stream));
    OK(cudaMemsetAsync(values, 0, 40, stream));
    for (int round = 0; round < rounds; round++) increment<<<1, threads, 0, stream>>>(values);
    OK(cudaGetLastError());
    OK(cudaMemcpyAsync(&last, values, 4, cudaMemcpyDeviceToHost, stream));
    OK(cudaFreeAsync(values, stream));
    OK(cudaStreamSynchronize(stream));
    OK(cudaStreamDestroy(stream));
    OK(last != rounds);
}

void inThreads(int longest) {
    std::vector<std::thread> threads;
    for (int count = longest - 3; count <= longest; count++) threads.emplace_back(work, count, 6);
    for (std::thread &thread : threads) thread.join();
}

SCENARIO(manyThreads) { inThreads(10); } // summary: 24 made, 24 succeeded, 24 watched | a clean run
SCENARIO(oneOfManyThreads) { inThreads(11); } // options: --kernels all
// summary: 24 made, 24 succeeded, 24 watched

SCENARIO(inAChildProcess) {
    if (fork() == 0) return work(11, 1);
    wait(nullptr);
    work(10, 1);
    if (fork() == 0) exit(0);
    wait(nullptr);
} // summary: in 2 processes

SCENARIO(afterAReset) {
    work(10, 1);
    OK(cudaDeviceReset());
    work(11, 1);
}

SCENARIO(inAGraph) {
    int *values, last;
    OK(cudaMalloc(&values, 40));
    Zeros other(10);
    increment<<<1, 10>>>(other);
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMemsetAsync(values, 0, 40, stream));
    increment<<<1, 10, 0, stream>>>(values);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&ready, graph));
    OK(cudaGraphLaunch(ready, stream));
    increment<<<1, 10, 0, stream>>>(values);
    OK(cudaGraphLaunch(ready, stream));
    DONE();
    OK(cudaMemcpy(&last, values, 4, cudaMemcpyDeviceToHost));
    OK(cudaFree(values) || last != 1);
} // unchecked: 2 of 4 launches were not watched: inside a CUDA graph
// summary: 4 made, 4 succeeded, 2 watched | status 0

SCENARIO(kernelWaitsForTheHost) {
    int *go;
    OK(cudaMallocHost(&go, 4));
    *go = 0;
    Zeros out(1);
    await<<<1, 1>>>(go, out);
    *go = 1;
    DONE();
    OK(cudaFreeHost(go));
} // summary: a clean run

SCENARIO(kernelWaitsForACopy) {
    cudaStream_t first, second;
    OK(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
    OK(cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking));
    Zeros go(1), out(1);
    int one = 1;
    OK(cudaDeviceSynchronize());
    await<<<1, 1, 0, first>>>(go, out);
    OK(cudaMemcpyAsync(go, &one, 4, cudaMemcpyHostToDevice, second));
    DONE();
} // summary: a clean run

SCENARIO(streamWaitsForTheHost) {
    static volatile bool isReleased;
    Zeros values(10);
    increment<<<1, 10>>>(values);
    OK(cudaLaunchHostFunc(0, [](void *) { while (!isReleased) {} }, nullptr));
    increment<<<1, 10>>>(values);
    isReleased = true;
    DONE();
    increment<<<1, 10>>>(values);
    DONE();
} // unchecked: 1 of 3 launches was not watched ('increment'): earlier work was still running
// summary: 3 made, 3 succeeded, 2 watched | status 0

SCENARIO(withThrust) {
    thrust::device_vector<int> values(100000, 1);
    thrust::inclusive_scan(values.begin(), values.end(), values.begin());
    thrust::sort(values.begin(), values.end(), thrust::greater<int>());
    OK(values[0] != 100000);
} // unchecked: Thrust and CUB
// summary: status 0

SCENARIO(libraryDoesNotFetchForTheProgram) {
    cublasHandle_t handle;
    OK(cublasCreate(&handle));
    Zeros values(10);
    Zeros<float> vector(10);
    increment<<<1, 10>>>(values); // expect: unchecked-launch
    float norm;
    OK(cublasSnrm2(handle, 10, vector, 1, &norm));
    OK(cublasDestroy(handle));
} // unchecked: launched by a library | --kernels '*'

SCENARIO(withoutCuda) {} // unchecked: never reached CUDA
// summary: unobserved
