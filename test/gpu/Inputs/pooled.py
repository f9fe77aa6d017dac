"""Overruns an array of CuPy or PyTorch, or reads a new one, and then captures a graph."""

import sys

import cupy

SOURCE = """extern "C" __global__ void add(float *values) {
    values[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}"""
library, fault = sys.argv[1:]
count = 1000 if fault == "overrun" else 1024
if library == "torch":
    import torch

    array = (torch.zeros if fault == "overrun" else torch.empty)(count, device="cuda")
    pointer = array.data_ptr()
else:
    array = (cupy.zeros if fault == "overrun" else cupy.empty)(count, "f")
    pointer = array.data.ptr
cupy.RawKernel(SOURCE, "add")((4,), (256,), (cupy.uint64(pointer),))
cupy.cuda.Device().synchronize()

if library == "torch":
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        doubled = array * 2
    graph.replay()
    torch.cuda.synchronize()
print("done")
