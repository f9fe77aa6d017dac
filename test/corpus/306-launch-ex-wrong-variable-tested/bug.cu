#include <cstdio>

__global__ void checkerboard(char *cells, int width)
{
    cells[threadIdx.y * width + threadIdx.x] = (threadIdx.x + threadIdx.y) % 2 ? '#' : '.';
}

static int complain(const char *what, cudaError_t why)
{
    std::fprintf(stderr, "%s failed: %s\n", what, cudaGetErrorString(why));
    return 1;
}

int main()
{
    char board[8][8], *cells = nullptr;
    const cudaError_t allocStatus = cudaMalloc(&cells, sizeof board);
    if (allocStatus != cudaSuccess) return complain("allocation", allocStatus);

    cudaLaunchConfig_t config = {};
    config.gridDim = dim3(1);
    config.blockDim = dim3(8, 8);
    const cudaError_t launchStatus = cudaLaunchKernelEx(&config, checkerboard, cells, 8);
    if (allocStatus != cudaSuccess) return complain("launch", allocStatus);

    const cudaError_t copyStatus = cudaMemcpy(board, cells, sizeof board, cudaMemcpyDeviceToHost);
    if (copyStatus != cudaSuccess) return complain("copy", copyStatus);
    const cudaError_t freeStatus = cudaFree(cells);
    if (freeStatus != cudaSuccess) return complain("free", freeStatus);
    return board[0][0] == '.' && board[7][6] == '#' ? 0 : 1;
}
