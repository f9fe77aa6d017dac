#include <cstdlib>
#include <iostream>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

template <class Body>
__global__ void forEachIndex(int n, Body body) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) body(i);
}

template <class Body>
void parallelFor(int n, Body body) {
    forEachIndex<<<(n + 255) / 256, 256>>>(n, body);
    verify(cudaGetLastError(), "launch");
    verify(cudaDeviceSynchronize(), "run");
}

int main() {
    int *primes = nullptr;
    verify(cudaMallocManaged(&primes, sizeof(int)), "allocate");
    *primes = 0;
    parallelFor(10000, [=] __device__(int candidate) {
        if (candidate < 2) return;
        for (int d = 2; d * d <= candidate; ++d)
            if (candidate % d == 0) return;
        atomicAdd(primes, 1);
    });
    const int found = *primes;
    verify(cudaFree(primes), "free");
    std::cout << found << " primes\n";
    return found != 1229;
}
