#include <cstdlib>
#include <iostream>
#include <vector>

inline void verify(cudaError_t code, const char *step) {
    if (code != cudaSuccess) {
        std::cerr << step << ": " << cudaGetErrorString(code) << '\n';
        std::exit(2);
    }
}

__global__ void countResidues(unsigned *bins, unsigned nbins, unsigned samples) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < samples) atomicAdd(&bins[i % nbins], 1u);
}

class Histogram {
public:
    explicit Histogram(unsigned nbins) : nbins_(nbins) {
        verify(cudaStreamCreate(&stream_), "stream");
        verify(cudaMalloc(&bins_, nbins_ * sizeof(*bins_)), "allocate");
    }
    Histogram(const Histogram &) = delete;
    ~Histogram() {
        verify(cudaFree(bins_), "free");
        verify(cudaStreamDestroy(stream_), "destroy");
    }
    void reset() { verify(cudaMemsetAsync(bins_, 0, nbins_ * sizeof(*bins_), stream_), "reset"); }
    std::vector<unsigned> run(unsigned samples) {
        reset();
        countResidues<<<(samples + 255) / 256, 256, 0, stream_>>>(bins_, nbins_, samples);
        verify(cudaGetLastError(), "launch");
        verify(cudaStreamSynchronize(stream_), "wait");
        std::vector<unsigned> out(nbins_);
        verify(cudaMemcpy(out.data(), bins_, out.size() * sizeof(unsigned), cudaMemcpyDeviceToHost), "read");
        return out;
    }

private:
    unsigned nbins_;
    unsigned *bins_ = nullptr;
    cudaStream_t stream_ = nullptr;
};

int main() {
    Histogram h(100);
    for (unsigned round = 1; round <= 3; ++round)
        for (unsigned count : h.run(1000 * round))
            if (count != 10 * round) return 1;
    return 0;
}
