#include <iostream>
#include <map>
#include <memory>
#include <string>

struct GpuError { cudaError_t code; };

static void throwIfFailed(cudaError_t code) {
    if (code != cudaSuccess) throw GpuError{code};
}

__global__ void shift(int *x, int by) { x[threadIdx.x] += by; }
__global__ void rectify(int *x) { x[threadIdx.x] = max(x[threadIdx.x], 0); }

class Layer {
    virtual void enqueue(int *x, int n) = 0;
public:
    virtual ~Layer() = default;
    void forward(int *x, int n) {
        enqueue(x, n);
        throwIfFailed(cudaGetLastError());
    }
};

class Bias : public Layer {
    void enqueue(int *x, int n) override { shift<<<1, n>>>(x, -2); }
};

class Relu : public Layer {
    void enqueue(int *x, int n) override { rectify<<<1, n>>>(x); }
};

int main() try {
    std::map<std::string, std::unique_ptr<Layer>> layers;
    layers["bias"] = std::make_unique<Bias>();
    layers["relu"] = std::make_unique<Relu>();
    int x[3] = {1, 2, 7}, *d;
    throwIfFailed(cudaMalloc(&d, sizeof x));
    throwIfFailed(cudaMemcpy(d, x, sizeof x, cudaMemcpyHostToDevice));
    for (const char *name : {"bias", "relu"}) layers.at(name)->forward(d, 3);
    throwIfFailed(cudaMemcpy(x, d, sizeof x, cudaMemcpyDeviceToHost));
    throwIfFailed(cudaFree(d));
    return x[0] == 0 && x[1] == 0 && x[2] == 5 ? 0 : 1;
} catch (const GpuError &e) {
    std::cerr << cudaGetErrorString(e.code) << '\n';
    return 2;
}
