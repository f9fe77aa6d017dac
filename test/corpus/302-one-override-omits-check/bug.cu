#include <memory>
#include <stdexcept>
#include <vector>

inline void verify(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void gainKernel(int *s, int g) { s[threadIdx.x] *= g; }
__global__ void clipKernel(int *s, int top) { s[threadIdx.x] = min(s[threadIdx.x], top); }

struct Effect {
    virtual ~Effect() = default;
    virtual void apply(int *samples, int n) const = 0;
};

struct Gain : Effect {
    void apply(int *samples, int n) const override {
        gainKernel<<<1, n>>>(samples, 3);
        verify(cudaGetLastError());
    }
};

struct Clip : Effect {
    void apply(int *samples, int n) const override {
        clipKernel<<<1, n>>>(samples, 10);
    }
};

int main() {
    std::vector<std::unique_ptr<Effect>> chain;
    chain.push_back(std::make_unique<Gain>());
    chain.push_back(std::make_unique<Clip>());

    std::vector<int> audio = {1, 2, 3, 4, 5};
    const size_t bytes = audio.size() * sizeof(int);
    int *d;
    verify(cudaMalloc(&d, bytes));
    verify(cudaMemcpy(d, audio.data(), bytes, cudaMemcpyHostToDevice));
    for (const auto &effect : chain) effect->apply(d, (int)audio.size());
    verify(cudaMemcpy(audio.data(), d, bytes, cudaMemcpyDeviceToHost));
    verify(cudaFree(d));
    return audio == std::vector<int>{3, 6, 9, 10, 10} ? 0 : 1;
}
