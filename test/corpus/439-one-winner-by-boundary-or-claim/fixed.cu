#include <cstdio>
#include <cstdlib>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

struct Answer {
    int lowerBound, claimed, witness, largest;
};

__global__ void probe(const int *sorted, int n, int key, Answer *a) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const int v = sorted[i];
        if (v >= key && (i == 0 || sorted[i - 1] < key)) a->lowerBound = i;
        if (v % 7 == 3 && atomicCAS(&a->claimed, 0, 1) == 0) a->witness = v;
        if (i + 1 < n) continue;
        a->largest = v;
    }
}

int main(int argc, char **argv) {
    const int n = argc > 1 ? atoi(argv[1]) : 9000;
    if (n < 200 || n > 10000000) return 1;
    std::vector<int> sorted(n);
    for (int i = 0; i < n; ++i) sorted[i] = 3 * i;
    int *d_sorted;
    Answer *d_a, a{};
    must(cudaMalloc(&d_sorted, n * sizeof(int)));
    must(cudaMalloc(&d_a, sizeof a));
    must(cudaMemcpy(d_sorted, sorted.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    must(cudaMemset(d_a, 0, sizeof a));
    probe<<<10, 128>>>(d_sorted, n, 301, d_a);
    must(cudaGetLastError());
    must(cudaMemcpy(&a, d_a, sizeof a, cudaMemcpyDeviceToHost));
    must(cudaFree(d_sorted));
    must(cudaFree(d_a));
    return !(a.lowerBound == 101 && a.witness % 7 == 3 && a.largest == sorted.back());
}
