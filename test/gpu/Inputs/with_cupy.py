"""A CuPy kernel in which all threads write one address."""

import cupy

source = 'extern "C" __global__ void crowd(int *out) {\n*out = threadIdx.x;\n}'
out = cupy.zeros(4, dtype=cupy.int32)
cupy.RawKernel(source, "crowd")((1,), (64,), (out,))
print(int((cupy.arange(1000) ** 2).sum()))
