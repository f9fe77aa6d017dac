#include <cstdlib>
#include <iostream>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

namespace dsp {
__global__ void conjugate(const float2 *in, float2 *out, int len) {
    in += blockIdx.y * len;
    const int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k < len) out[k] = make_float2(in[k].x, -in[k].y);
}

void conjugateAll(const float2 *in, float2 *out, int len, int batches) {
    conjugate<<<dim3((len + 127) / 128, batches), 128>>>(in, out, len);
    verify(cudaGetLastError(), "conjugate");
}
}  // namespace dsp

int main(int argc, char **argv) {
    const int len = 500, batches = argc > 1 ? std::atoi(argv[1]) : 6;
    if (batches < 1 || batches > 1000) return 1;
    std::vector<float2> z(len * batches);
    for (int i = 0; i < len * batches; ++i) z[i] = make_float2(i, i + 1);
    const size_t bytes = z.size() * sizeof(z[0]);
    float2 *in, *out;
    verify(cudaMalloc(&in, bytes), "input");
    verify(cudaMalloc(&out, bytes), "output");
    verify(cudaMemcpy(in, z.data(), bytes, cudaMemcpyHostToDevice), "upload");
    verify(cudaMemset(out, 0, bytes), "clear");
    dsp::conjugateAll(in, out, len, batches);
    verify(cudaMemcpy(z.data(), out, bytes, cudaMemcpyDeviceToHost), "download");
    verify(cudaFree(in), "free");
    verify(cudaFree(out), "free");
    for (int i = 0; i < len * batches; ++i)
        if (z[i].x != i || z[i].y != -(i + 1)) return 1;
    return 0;
}
