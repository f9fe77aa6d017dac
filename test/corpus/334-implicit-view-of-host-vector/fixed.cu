#include <stdexcept>
#include <vector>

inline void succeed(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

template <typename T> class View {
    const T *first_;
    size_t count_;
public:
    View(const T *first, size_t count) : first_(first), count_(count) {}
    View(const std::vector<T> &v) : View(v.data(), v.size()) {}
    __device__ const T *begin() const { return first_; }
    __device__ const T *end() const { return first_ + count_; }
};

__global__ void horner(View<long> coefficients, long *y) {
    long acc = 0;
    for (long c : coefficients) acc = acc * threadIdx.x + c;
    y[threadIdx.x] = acc;
}

void evaluate(View<long> coefficients, long *y, int points) {
    horner<<<1, points>>>(coefficients, y);
    succeed(cudaGetLastError());
}

int main() {
    const std::vector<long> poly = {1, 2, 3};
    long y[11], *dY, *dPoly;
    succeed(cudaMalloc(&dY, sizeof y));
    succeed(cudaMalloc(&dPoly, poly.size() * sizeof(long)));
    succeed(cudaMemcpy(dPoly, poly.data(), poly.size() * sizeof(long), cudaMemcpyHostToDevice));
    evaluate({dPoly, poly.size()}, dY, 11);
    succeed(cudaMemcpy(y, dY, sizeof y, cudaMemcpyDeviceToHost));
    succeed(cudaFree(dPoly));
    succeed(cudaFree(dY));
    return y[10] != 123;
}
