#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

struct Rng {
    unsigned long long state;
};

__device__ float uniform(Rng *g) {
    g->state = g->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (g->state >> 40) / 16777216.0f;
}

__global__ void throwDarts(Rng *pool, int darts, int *hits) {
    const int id = blockIdx.x * blockDim.x + threadIdx.x;
    Rng *mine = pool + id;
    int inside = 0;
    for (int d = 0; d < darts; ++d) {
        float x = uniform(mine), y = uniform(mine);
        inside += x * x + y * y < 1.0f;
    }
    hits[id] = inside;
}

int main() {
    const int blocks = 4, threads = 64, n = blocks * threads, darts = 5000;
    std::vector<Rng> seeds(n);
    std::vector<int> hits(n);
    for (Rng &g : seeds) g.state = rand();
    Rng *pool;
    int *d_hits;
    must(cudaMalloc(&pool, n * sizeof(Rng)));
    must(cudaMalloc(&d_hits, n * sizeof(int)));
    must(cudaMemcpy(pool, seeds.data(), n * sizeof(Rng), cudaMemcpyHostToDevice));
    throwDarts<<<blocks, threads>>>(pool, darts, d_hits);
    must(cudaGetLastError());
    must(cudaMemcpy(hits.data(), d_hits, n * sizeof(int), cudaMemcpyDeviceToHost));
    must(cudaFree(pool));
    must(cudaFree(d_hits));
    double pi = 0;
    for (int h : hits) pi += 4.0 * h / darts / n;
    return std::fabs(pi - 3.14159) > 0.02;
}
