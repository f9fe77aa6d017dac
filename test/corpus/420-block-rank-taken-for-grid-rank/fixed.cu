#include <cooperative_groups.h>
#include <cstdio>
#include <cstdlib>

namespace cg = cooperative_groups;

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)

struct Clock {
    double time;
    int ticks;
};

__global__ void drift(float *x, int n, float dt, Clock *clk) {
    cg::grid_group grid = cg::this_grid();
    for (size_t i = grid.thread_rank(); i < n; i += grid.size()) x[i] += dt;
    if (grid.thread_rank() == 0) {
        clk->time += dt;
        clk->ticks++;
    }
}

int main() {
    const int n = 10000;
    float *x, last = 0;
    Clock *clk, now{0.0, 0};
    CHECK(cudaMalloc(&x, n * sizeof(float)));
    CHECK(cudaMalloc(&clk, sizeof(Clock)));
    CHECK(cudaMemset(x, 0, n * sizeof(float)));
    CHECK(cudaMemcpy(clk, &now, sizeof(Clock), cudaMemcpyHostToDevice));
    for (int step = 0; step < 200; ++step) {
        drift<<<12, 128>>>(x, n, 0.25f, clk);
        CHECK(cudaGetLastError());
    }
    CHECK(cudaMemcpy(&now, clk, sizeof(Clock), cudaMemcpyDeviceToHost));
    CHECK(cudaMemcpy(&last, x + n - 1, sizeof(float), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(clk));
    CHECK(cudaFree(x));
    return !(now.ticks == 200 && now.time == 50.0 && last == 50.0f);
}
