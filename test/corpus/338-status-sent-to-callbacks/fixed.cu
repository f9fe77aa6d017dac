#include <cstdio>
#include <cstdlib>
#include <functional>

struct Context {
    std::function<void(cudaError_t)> onStatus;
    cudaError_t (*poll)() = cudaPeekAtLastError;
};

__global__ void odds(int *v) { v[threadIdx.x] = 2 * threadIdx.x + 1; }
__global__ void squares(int *v) { v[threadIdx.x] *= v[threadIdx.x]; }

static void makeOdds(const Context &ctx, int *v) {
    odds<<<1, 25>>>(v);
    ctx.onStatus(cudaGetLastError());
}

static void makeSquares(const Context &ctx, int *v) {
    squares<<<1, 25>>>(v);
    ctx.onStatus(ctx.poll());
}

int main() {
    Context ctx;
    ctx.onStatus = [](cudaError_t status) {
        if (status == cudaSuccess) return;
        std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
        std::exit(1);
    };
    int h[25], *d;
    ctx.onStatus(cudaMalloc(&d, sizeof h));
    makeOdds(ctx, d);
    makeSquares(ctx, d);
    ctx.onStatus(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
    ctx.onStatus(cudaFree(d));
    return h[24] != 49 * 49;
}
