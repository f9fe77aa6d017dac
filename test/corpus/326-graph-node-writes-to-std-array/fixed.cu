#include <array>
#include <cstdio>
#include <cstdlib>

#define API(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__global__ void powersOfTwo(unsigned *out) { out[threadIdx.x] = 1u << threadIdx.x; }

int main() {
    std::array<unsigned, 32> powers{};
    unsigned *target;
    API(cudaMalloc(&target, sizeof powers));
    void *arguments[] = {&target};

    cudaKernelNodeParams params{};
    params.func = reinterpret_cast<void *>(powersOfTwo);
    params.gridDim = dim3(1);
    params.blockDim = dim3(32);
    params.kernelParams = arguments;

    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t exec;
    API(cudaGraphCreate(&graph, 0));
    API(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params));
    API(cudaGraphInstantiate(&exec, graph, 0));
    API(cudaGraphLaunch(exec, 0));
    API(cudaDeviceSynchronize());
    API(cudaMemcpy(powers.data(), target, sizeof powers, cudaMemcpyDeviceToHost));
    API(cudaFree(target));
    API(cudaGraphExecDestroy(exec));
    API(cudaGraphDestroy(graph));
    return powers[10] == 1024 ? 0 : 1;
}
