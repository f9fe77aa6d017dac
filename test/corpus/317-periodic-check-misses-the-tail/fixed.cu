#include <cstdio>
#include <cstdlib>

#define GPU_CALL(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

namespace sim {
const int kSteps = 2300, kReportEvery = 500, kClocks = 24;
int *g_clocks;

__global__ void tick(int *clocks) { clocks[threadIdx.x] = (clocks[threadIdx.x] + 1) % 60; }

void run() {
    int step = 0;
    do {
        tick<<<1, kClocks>>>(g_clocks);
        if (++step % kReportEvery == 0) {
            GPU_CALL(cudaGetLastError());
            printf("step %d\n", step);
        }
    } while (step < kSteps);
    GPU_CALL(cudaGetLastError());
}
}

int main() {
    int shown[sim::kClocks];
    GPU_CALL(cudaMalloc(&sim::g_clocks, sizeof shown));
    GPU_CALL(cudaMemset(sim::g_clocks, 0, sizeof shown));
    sim::run();
    GPU_CALL(cudaMemcpy(shown, sim::g_clocks, sizeof shown, cudaMemcpyDeviceToHost));
    GPU_CALL(cudaFree(sim::g_clocks));
    for (int s : shown)
        if (s != sim::kSteps % 60) return 1;
    return 0;
}
