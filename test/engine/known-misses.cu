// RUN: %expect %s --disable status,leak
// Each of these is a fault that cuvet misses; docs/accuracy.md says why. Mark it when that changes.
#include <algorithm>
#include <vector>

__global__ void inABlockThatIsNotSampled(float *host) {
    if (blockIdx.x == 77) host[threadIdx.x] = 0;
}

__global__ void inTheLastRoundOfALongLoop(float *p) {
    for (int i = threadIdx.x * 4096; i <= (threadIdx.x + 1) * 4096; i++) p[i] += 1;
}

__global__ void behindAValueFromALongLoop(const float *in, int *count) {
    int rounds = 0;
    for (float x = in[threadIdx.x]; x < 4 && rounds < 1000; rounds++) x = x * x + 0.1f;
    if (rounds == 1000) ++*count;
}

void launchAll(float *device, int *count) {
    float host[32];
    inABlockThatIsNotSampled<<<1000, 32>>>(host);
    inTheLastRoundOfALongLoop<<<1, 32>>>(device);
    behindAValueFromALongLoop<<<1, 32>>>(device, count);
}

void afterAContainerOperationWithoutAModel(int *device) {
    std::vector<int> values = {1, 1, 2};
    const size_t bytes = values.size() * sizeof(int);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    cudaMemcpy(device, values.data(), bytes, cudaMemcpyHostToDevice);
}
