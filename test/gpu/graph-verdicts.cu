// REQUIRES: gpu
// RUN: %verdicts graph-verdicts %s
// The launch that is watched is harmless, and the one that races is in a graph that allocates.
#include <cstdlib>

__global__ void wrap(int *out) { out[threadIdx.x % 8] = threadIdx.x; } // expect: same-address-write=not-observable

int main() {
    int *out, *spare;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    if (cudaMalloc(&out, 8 * sizeof(int)) || cudaStreamCreate(&stream)) return 1;
    wrap<<<1, 8>>>(out);
    if (cudaGetLastError() || cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)) return 1;
    wrap<<<1, 16, 0, stream>>>(out);
    if (cudaGetLastError() || cudaMallocAsync(&spare, 4, stream) || cudaFreeAsync(spare, stream) || cudaStreamEndCapture(stream, &graph)) return 1;
    if (cudaGraphInstantiate(&ready, graph) || cudaGraphLaunch(ready, stream)) return 1;
    return cudaDeviceSynchronize() || cudaStreamDestroy(stream) || cudaFree(out);
}
