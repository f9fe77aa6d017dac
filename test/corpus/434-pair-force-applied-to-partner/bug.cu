#include <cstdio>
#include <cstdlib>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

struct Particle {
    float x, force;
};

__global__ void springs(Particle *p, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float pull = 0.0f;
    for (int j = i + 1; j < n; ++j) {
        const float f = p[j].x - p[i].x;
        pull += f;
        p[j].force -= f;
    }
    atomicAdd(&p[i].force, pull);
}

int main() {
    const int n = 400;
    std::vector<Particle> cloud;
    for (int i = 0; i < n; ++i) cloud.push_back({float(i), 0.0f});
    Particle *p;
    must(cudaMalloc(&p, n * sizeof *p));
    must(cudaMemcpy(p, cloud.data(), n * sizeof *p, cudaMemcpyHostToDevice));
    springs<<<(n + 63) / 64, 64>>>(p, n);
    must(cudaGetLastError());
    must(cudaMemcpy(cloud.data(), p, n * sizeof *p, cudaMemcpyDeviceToHost));
    must(cudaFree(p));
    for (int i = 0; i < n; ++i)
        if (cloud[i].force != float(n * (n - 1) / 2 - n * i)) return 1;
    return 0;
}
