#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

typedef float real;
static int g_cells;
static real *g_host, *g_dev;

__global__ void cool(real *t, int n) {
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < n) t[i] *= real(0.5);
}

void setup(int side) {
    g_cells = side * side;
    g_host = new real[g_cells];
    for (int i = 0; i < g_cells; i++) g_host[i] = 1024;
    CU(cudaMalloc(&g_dev, g_cells * sizeof(real)));
    CU(cudaMemcpy(g_dev, g_host, g_cells * sizeof(real), cudaMemcpyHostToDevice));
}

void snapshot() {
    CU(cudaMemcpy(g_host, g_dev, g_cells * sizeof(double), cudaMemcpyDeviceToHost));
}

void teardown() {
    CU(cudaFree(g_dev));
    delete[] g_host;
}

int main(int argc, char **argv) {
    int side = argc > 1 ? atoi(argv[1]) : 90;
    if (side < 1 || side > 10000) return 1;
    setup(side);
    for (int step = 0; step < 10; step++) {
        cool<<<(g_cells + 511) / 512, 512>>>(g_dev, g_cells);
        CU(cudaGetLastError());
    }
    snapshot();
    bool good = g_host[0] == 1 && g_host[g_cells - 1] == 1;
    teardown();
    return good ? 0 : 1;
}
