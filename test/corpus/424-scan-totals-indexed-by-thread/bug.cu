#include <cstdio>
#include <cstdlib>
#include <vector>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

__global__ void scanTiles(int *data, int *totals)
{
    extern __shared__ int buf[];
    unsigned t = threadIdx.x, g = blockIdx.x * blockDim.x + t;
    buf[t] = data[g];
    __syncthreads();
    for (unsigned back = 1; back < blockDim.x; back *= 2) {
        int left = t >= back ? buf[t - back] : 0;
        __syncthreads();
        buf[t] += left;
        __syncthreads();
    }
    data[g] = buf[t];
    if (t == blockDim.x - 1)
        totals[t] = buf[t];
}

int main()
{
    const int tile = 64, tiles = 100, n = tile * tiles;
    std::vector<int> data(n), totals(tiles);
    for (int i = 0; i < n; i++) data[i] = i / tile;
    int *d_data, *d_totals;
    CU(cudaMalloc(&d_data, n * sizeof(int)));
    CU(cudaMalloc(&d_totals, tiles * sizeof(int)));
    CU(cudaMemcpy(d_data, &data[0], n * sizeof(int), cudaMemcpyHostToDevice));
    CU(cudaMemset(d_totals, 0, tiles * sizeof(int)));
    scanTiles<<<tiles, tile, tile * sizeof(int)>>>(d_data, d_totals);
    CU(cudaGetLastError());
    CU(cudaMemcpy(&totals[0], d_totals, tiles * sizeof(int), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_data));
    CU(cudaFree(d_totals));
    for (int b = 0; b < tiles; b++)
        if (totals[b] != b * tile) return 1;
    return 0;
}
