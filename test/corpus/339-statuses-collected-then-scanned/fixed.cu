#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define NEED(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

struct Outcome {
    int shard;
    cudaError_t status;
};

__global__ void label(int *part, int shard) { part[threadIdx.x] = shard; }

int main() {
    const int shards = 5, each = 70;
    std::vector<cudaStream_t> streams(shards);
    std::vector<Outcome> outcomes;
    std::vector<int> all(shards * each);
    int *d;
    NEED(cudaMalloc(&d, all.size() * sizeof(int)));
    for (auto &s : streams) NEED(cudaStreamCreate(&s));

    for (int k = 0; k < shards; ++k) {
        label<<<1, each, 0, streams[k]>>>(d + k * each, k);
        outcomes.push_back({k, cudaGetLastError()});
    }
    NEED(cudaDeviceSynchronize());
    auto bad = std::find_if(outcomes.begin(), outcomes.end(),
                            [](const Outcome &o) { return o.status != cudaSuccess; });
    if (bad != outcomes.end()) {
        fprintf(stderr, "shard %d did not start\n", bad->shard);
        exit(1);
    }

    NEED(cudaMemcpy(all.data(), d, all.size() * sizeof(int), cudaMemcpyDeviceToHost));
    for (auto s : streams) NEED(cudaStreamDestroy(s));
    NEED(cudaFree(d));
    for (int i = 0; i < shards * each; ++i)
        if (all[i] != i / each) return 1;
    return 0;
}
