#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

static void gpuAssert(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

__global__ void rotateRing(const int *from, int *to, int n) {
    to[(threadIdx.x + 1) % n] = from[threadIdx.x];
}

int main() {
    const int n = 64, steps = 300;
    const size_t bytes = n * sizeof(int);
    std::vector<int> snapshot(n, 0);
    snapshot[0] = 1;
    int *first, *second;
    gpuAssert(cudaMalloc(&first, bytes));
    gpuAssert(cudaMalloc(&second, bytes));
    gpuAssert(cudaMemcpy(first, snapshot.data(), bytes, cudaMemcpyHostToDevice));

    int *current = first, *spare = second;
    for (int step = 1; step <= steps; ++step) {
        rotateRing<<<1, n>>>(current, spare, n);
        gpuAssert(cudaGetLastError());
        std::swap(current, spare);
        if (step % 100 == 0) {
            gpuAssert(cudaMemcpy(snapshot.data(), current, bytes, cudaMemcpyDeviceToHost));
            const int *shown = snapshot.data();
            printf("step %d: %d\n", step, shown[step % n]);
        }
    }
    gpuAssert(cudaFree(first));
    gpuAssert(cudaFree(second));
    return snapshot[steps % n] == 1 ? 0 : 1;
}
