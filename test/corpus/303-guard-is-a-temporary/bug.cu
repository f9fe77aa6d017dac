#include <cstdio>
#include <cstdlib>

#define CUDA_OK(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

class KernelScope {
    const char *label_;
public:
    explicit KernelScope(const char *label) : label_(label) {}
    ~KernelScope() {
        if (cudaError_t e = cudaGetLastError()) {
            fprintf(stderr, "%s: %s\n", label_, cudaGetErrorString(e));
            abort();
        }
    }
};

__global__ void grayCode(unsigned *out) { out[threadIdx.x] = threadIdx.x ^ (threadIdx.x >> 1); }

void encode(unsigned *out, int n) {
    KernelScope{"grayCode"};
    grayCode<<<1, n>>>(out);
}

int main() {
    unsigned codes[64], *d;
    CUDA_OK(cudaMalloc(&d, sizeof codes));
    encode(d, 64);
    CUDA_OK(cudaMemcpy(codes, d, sizeof codes, cudaMemcpyDeviceToHost));
    CUDA_OK(cudaFree(d));
    for (unsigned i = 0; i < 64; ++i)
        if (codes[i] != (i ^ (i >> 1))) return 1;
    return 0;
}
