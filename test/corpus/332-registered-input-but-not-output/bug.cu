#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CALL(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__global__ void toFahrenheit(const int *celsius, int *fahrenheit, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) fahrenheit[i] = celsius[i] * 9 / 5 + 32;
}

static int *expose(std::vector<int> &v) {
    int *alias = nullptr;
    CUDA_CALL(cudaHostRegister(v.data(), v.size() * sizeof(int), cudaHostRegisterMapped));
    CUDA_CALL(cudaHostGetDevicePointer(&alias, v.data(), 0));
    return alias;
}

int main() {
    const int n = 1 << 18;
    std::vector<int> celsius(n, 100);
    std::vector<int> fahrenheit(n);
    int *in = expose(celsius);
    int *out = &fahrenheit[0];
    toFahrenheit<<<n / 256, 256>>>(in, out, n);
    CUDA_CALL(cudaGetLastError());
    CUDA_CALL(cudaDeviceSynchronize());
    CUDA_CALL(cudaHostUnregister(celsius.data()));
    return fahrenheit.front() == 212 && fahrenheit.back() == 212 ? 0 : 1;
}
