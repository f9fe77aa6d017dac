#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

struct Progress {
    int changed, lastRound;
};

__global__ void spread(const int *wet, int *next, int n, int round, Progress *p, int *firstCell) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    firstCell[blockIdx.x] = i - threadIdx.x;
    if (i >= n) return;
    const int now = wet[i] || (i > 0 && wet[i - 1]);
    next[i] = now;
    if (now != wet[i]) {
        p->changed = 1;
        p->lastRound = round + 1;
    }
}

int main() {
    const int n = 1000, blocks = (n + 127) / 128;
    std::vector<int> wet(n), first(blocks);
    for (int i = 0; i < n; i += 20) wet[i] = 1;
    int *cur, *next, *firstCell;
    Progress *p, seen{1, 0};
    must(cudaMalloc(&cur, n * sizeof(int)));
    must(cudaMalloc(&next, n * sizeof(int)));
    must(cudaMalloc(&firstCell, blocks * sizeof(int)));
    must(cudaMalloc(&p, sizeof(Progress)));
    must(cudaMemcpy(cur, wet.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    must(cudaMemset(p, 0, sizeof(Progress)));
    for (int round = 0; seen.changed; ++round) {
        must(cudaMemset(&p->changed, 0, sizeof(int)));
        spread<<<blocks, 128>>>(cur, next, n, round, p, firstCell);
        must(cudaGetLastError());
        must(cudaMemcpy(&seen, p, sizeof seen, cudaMemcpyDeviceToHost));
        std::swap(cur, next);
    }
    must(cudaMemcpy(first.data(), firstCell, blocks * sizeof(int), cudaMemcpyDeviceToHost));
    must(cudaFree(cur));
    must(cudaFree(next));
    must(cudaFree(firstCell));
    must(cudaFree(p));
    return !(seen.lastRound == 19 && first.back() == 128 * (blocks - 1));
}
