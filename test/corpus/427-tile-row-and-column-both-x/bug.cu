#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)
#define TILE 16
#define N 64

static int a[N][N], at[N][N];

__global__ void transpose(const int (*in)[N], int (*out)[N])
{
    __shared__ int tile[TILE][TILE + 1];
    const int tx = threadIdx.x;
    const int ty = threadIdx.x;
    const int x0 = blockIdx.x * TILE, y0 = blockIdx.y * TILE;
    tile[ty][tx] = in[y0 + threadIdx.y][x0 + threadIdx.x];
    __syncthreads();
    out[x0 + threadIdx.y][y0 + threadIdx.x] = tile[tx][ty];
}

int main()
{
    for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++) a[r][c] = r * N + c;
    int (*d_a)[N], (*d_at)[N];
    CU(cudaMalloc(&d_a, sizeof a));
    CU(cudaMalloc(&d_at, sizeof at));
    CU(cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice));
    dim3 threads, blocks;
    threads.x = threads.y = TILE;
    blocks.x = blocks.y = N / TILE;
    transpose<<<blocks, threads>>>(d_a, d_at);
    CU(cudaGetLastError());
    CU(cudaMemcpy(at, d_at, sizeof at, cudaMemcpyDeviceToHost));
    CU(cudaFree(d_a));
    CU(cudaFree(d_at));
    for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++)
            if (at[c][r] != a[r][c]) return 1;
    return 0;
}
