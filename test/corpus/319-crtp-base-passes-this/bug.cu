#include <stdexcept>

inline void ensure(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <class Curve> __global__ void sample(const Curve *curve, int *y) {
    y[threadIdx.x] = curve->at(threadIdx.x);
}

template <class Derived> struct Plottable {
    void plot(int *y, int n) const {
        sample<<<1, n>>>(static_cast<const Derived *>(this), y);
        ensure(cudaGetLastError());
    }
};

struct Parabola : Plottable<Parabola> {
    int a, c;
    Parabola(int a, int c) : a(a), c(c) {}
    __device__ int at(int x) const { return a * x * x + c; }
};

int main() {
    int y[20], *dy;
    ensure(cudaMalloc(&dy, sizeof y));
    Parabola p(2, 1);
    p.plot(dy, 20);
    ensure(cudaMemcpy(y, dy, sizeof y, cudaMemcpyDeviceToHost));
    ensure(cudaFree(dy));
    return y[0] != 1 || y[10] != 201;
}
