// REQUIRES: gpu
// RUN: %scenarios %s -lcublas
#include "Inputs/scenario.cuh"

#include <cublas_v2.h>

__global__ void append(int *rows, int row) { rows[row * 16 + threadIdx.x] = row; } // expect(lateOverrun): out-of-bounds | 21st launch

void appendRows(int count) {
    Zeros rows(20 * 16);
    for (int row = 0; row < count; row++) append<<<1, 16>>>(rows, row);
    DONE();
}

SCENARIO(lateOverrun) { appendRows(21); }
SCENARIO(allWatched) { appendRows(20); } // summary: 20 watched | a clean run

SCENARIO(onlyTheFirst) { appendRows(20); } // options: --kernels first
// unchecked: 17 of 20 launches were not watched ('append') | '--kernels all' | not everything was checked

SCENARIO(noneAtAll) { appendRows(20); } // options: --kernels none
// unchecked: 20 of 20 launches were not watched ('append') | not everything was checked

void scaleWithCublas() {
    cublasHandle_t handle;
    Zeros<float> vector(100);
    const float factor = 2;
    OK(cublasCreate(&handle) || cublasSscal(handle, 100, &factor, vector, 1) || cublasDestroy(handle));
    DONE();
}

SCENARIO(inALibrary) { scaleWithCublas(); } // options: --kernels all
// unchecked: 1 of 1 launch was not watched | launched by a library | not everything was checked

SCENARIO(libraryIsNamed) { scaleWithCublas(); } // options: --kernels *
// summary: 1 made, 1 succeeded, 1 watched

/// Captures one launch; `meanwhile` is called during the capture.
template <typename Work> void capture(cudaGraph_t graph, int *rows, Work meanwhile) {
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    OK(cudaStreamBeginCaptureToGraph(stream, graph, nullptr, nullptr, 0, cudaStreamCaptureModeRelaxed));
    append<<<1, 16, 0, stream>>>(rows, 0);
    meanwhile();
    OK(cudaStreamEndCapture(stream, &graph));
}

cudaGraph_t emptyGraph() {
    cudaGraph_t graph;
    OK(cudaGraphCreate(&graph, 0));
    return graph;
}

void launch(cudaGraph_t graph) {
    cudaGraphExec_t ready;
    OK(cudaGraphInstantiate(&ready, graph) || cudaGraphLaunch(ready, 0));
    DONE();
}

SCENARIO(besideACapture) {
    Zeros rows(16);
    capture(emptyGraph(), rows, [&] { append<<<1, 16>>>(rows, 0); });
    DONE();
} // unchecked: 1 of 1 launch was not watched ('append'): a graph was being captured

SCENARIO(inAChildGraph) {
    Zeros rows(16);
    cudaGraph_t parent = emptyGraph(), child = emptyGraph();
    capture(child, rows, [] {});
    cudaGraphNode_t node;
    OK(cudaGraphAddChildGraphNode(&node, parent, nullptr, 0, child));
    launch(parent);
} // unchecked: 1 of 1 launch was not watched: inside a CUDA graph

SCENARIO(underACondition) {
    Zeros rows(16);
    cudaGraph_t graph = emptyGraph();
    cudaGraphNodeParams condition = {cudaGraphNodeTypeConditional};
    OK(cudaGraphConditionalHandleCreate(&condition.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
    condition.conditional.type = cudaGraphCondTypeIf;
    condition.conditional.size = 1;
    cudaGraphNode_t node;
    OK(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &condition));
    capture(condition.conditional.phGraph_out[0], rows, [] {});
    launch(graph);
} // unchecked: CUDA graph | not everything was checked
