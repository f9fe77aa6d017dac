#include <cstdint>
#include <stdexcept>
#include <vector>

inline void raise_on(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class T> __global__ void fill_kernel(T *p, T value) { p[threadIdx.x] = value; }
__global__ void fill_words(uint32_t *p, uint32_t word) { p[threadIdx.x] = word; }

template <class T> struct filler {
    static void run(T *p, int n, T value) {
        fill_kernel<<<1, n>>>(p, value);
        raise_on(cudaGetLastError());
    }
};

template <> struct filler<uint8_t> {
    static void run(uint8_t *p, int n, uint8_t value) {
        fill_words<<<1, n / 4>>>(reinterpret_cast<uint32_t *>(p), value * 0x01010101u);
    }
};

template <class T> bool round_trip(T value) {
    const int n = 64;
    std::vector<T> back(n);
    T *p = nullptr;
    raise_on(cudaMalloc(&p, n * sizeof(T)));
    filler<T>::run(p, n, value);
    raise_on(cudaMemcpy(back.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    raise_on(cudaFree(p));
    return back == std::vector<T>(n, value);
}

int main() {
    if (!round_trip<double>(2.5)) return 1;
    if (!round_trip<uint8_t>(0x7e)) return 1;
    return 0;
}
