// RUN: %expect %s --disable status,leak,incomplete-coverage
// Each of these is a fault that cuvet misses; docs/accuracy.md says why. Mark it when that changes.
#include <algorithm>
#include <vector>

__global__ void inABlockThatNoTestSinglesOut(int *out) { out[__brev(blockIdx.x) % 1001] = 1; }

__global__ void behindMarksThatTheProgramSet(const int *isInner, int *out) {
    if (isInner[threadIdx.x]) out[(int)threadIdx.x - 1] = 1;
}

void launchAll(const int *marks) {
    int *out;
    cudaMalloc(&out, 1000 * sizeof(int));
    inABlockThatNoTestSinglesOut<<<100000, 256>>>(out);
    behindMarksThatTheProgramSet<<<1, 32>>>(marks, out);
}

void afterAContainerOperationWithoutAModel(int *device) {
    std::vector<int> values = {1, 1, 2};
    const size_t bytes = values.size() * sizeof(int);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    cudaMemcpy(device, values.data(), bytes, cudaMemcpyHostToDevice);
}
