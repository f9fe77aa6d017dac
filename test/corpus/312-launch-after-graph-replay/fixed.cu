#include <cstdio>
#include <cstdlib>

#define RT(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__global__ void accrue(int *x, int by) { x[threadIdx.x] += by; }
__global__ void average(int *x, int days) { x[threadIdx.x] /= days; }

int main() {
    constexpr int kDays = 10;
    int result[48], *x;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t day;
    RT(cudaStreamCreate(&stream));
    RT(cudaMalloc(&x, sizeof result));
    RT(cudaMemsetAsync(x, 0, sizeof result, stream));

    RT(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    accrue<<<1, 48, 0, stream>>>(x, 9);
    accrue<<<1, 48, 0, stream>>>(x, -2);
    RT(cudaGetLastError());
    RT(cudaStreamEndCapture(stream, &graph));
    RT(cudaGraphInstantiate(&day, graph, 0));

    for (int i = 0; i < kDays; ++i) RT(cudaGraphLaunch(day, stream));
    average<<<1, 48, 0, stream>>>(x, kDays);
    RT(cudaGetLastError());
    RT(cudaMemcpyAsync(result, x, sizeof result, cudaMemcpyDeviceToHost, stream));
    RT(cudaStreamSynchronize(stream));

    RT(cudaGraphExecDestroy(day));
    RT(cudaGraphDestroy(graph));
    RT(cudaStreamDestroy(stream));
    RT(cudaFree(x));
    for (int r : result)
        if (r != 7) return 1;
    return 0;
}
