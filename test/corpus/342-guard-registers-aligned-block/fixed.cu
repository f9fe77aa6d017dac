#include <cstdio>
#include <cstdlib>
#include <memory>

#define DEMAND(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

class Registration {
    void *block_;
public:
    Registration(void *block, size_t bytes) : block_(block) {
        DEMAND(cudaHostRegister(block_, bytes, cudaHostRegisterMapped));
    }
    Registration(const Registration &) = delete;
    ~Registration() { DEMAND(cudaHostUnregister(block_)); }
};

__global__ void remainders(int *out, int modulus) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i % modulus;
}

int main() {
    int samePointer = 0;
    DEMAND(cudaDeviceGetAttribute(&samePointer, cudaDevAttrCanUseHostPointerForRegisteredMem, 0));
    if (!samePointer) {
        puts("skipped: this device needs a separate pointer for registered memory");
        return 0;
    }
    const size_t n = 2048, bytes = n * sizeof(int);
    std::unique_ptr<int, void (*)(void *)> block(static_cast<int *>(aligned_alloc(4096, bytes)), free);
    if (!block) return 1;
    {
        Registration pinned(block.get(), bytes);
        remainders<<<n / 256, 256>>>(block.get(), 7);
        DEMAND(cudaGetLastError());
        DEMAND(cudaDeviceSynchronize());
    }
    return block.get()[n - 1] == (n - 1) % 7 ? 0 : 1;
}
