#include <new>
#include <stdexcept>

inline void cuda_try(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

struct resource {
    virtual void *allocate(size_t bytes) = 0;
    virtual void release(void *p) = 0;
    virtual ~resource() = default;
};

struct heap_resource final : resource {
    void *allocate(size_t bytes) override { return ::operator new(bytes); }
    void release(void *p) override { ::operator delete(p); }
} heap;

struct gpu_resource final : resource {
    void *allocate(size_t bytes) override { void *p; cuda_try(cudaMalloc(&p, bytes)); return p; }
    void release(void *p) override { cuda_try(cudaFree(p)); }
} gpu;

struct buffer {
    resource &from;
    float *data;
    explicit buffer(size_t n, resource &r = heap)
        : from(r), data(static_cast<float *>(r.allocate(n * sizeof(float)))) {}
    buffer(const buffer &) = delete;
    ~buffer() { from.release(data); }
};

__global__ void halves(float *out) { out[threadIdx.x] = 0.5f * threadIdx.x; }

int main() {
    buffer result(100);
    buffer work(100);
    halves<<<1, 100>>>(work.data);
    cuda_try(cudaGetLastError());
    cuda_try(cudaMemcpy(result.data, work.data, 100 * sizeof(float), cudaMemcpyDefault));
    return result.data[99] == 49.5f ? 0 : 1;
}
