#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)
#define ORDER 48

__device__ bool owns(int row) { return row == (int)threadIdx.x; }

__global__ void forward_solve(double *rhs)
{
    __shared__ double solved;
    double *b = &rhs[blockIdx.x * ORDER];
    double mine = b[threadIdx.x];
    for (int k = 0; k < ORDER; k++) {
        if (owns(k)) {
            solved = mine;
            b[k] = mine;
        }
        __syncthreads();
        if ((int)threadIdx.x > k) mine -= solved;
        __syncthreads();
    }
}

int main(void)
{
    double rhs[3][ORDER], *d_rhs;
    for (int s = 0; s < 3; s++)
        for (int r = 0; r < ORDER; r++) rhs[s][r] = (s + 1.0) * (r + 1);
    CHECK(cudaMalloc(&d_rhs, sizeof rhs));
    CHECK(cudaMemcpy(d_rhs, rhs, sizeof rhs, cudaMemcpyHostToDevice));
    forward_solve<<<3, ORDER>>>(d_rhs);
    CHECK(cudaGetLastError());
    for (int s = 0; s < 3; s++)
        CHECK(cudaMemcpy(rhs[s], d_rhs + s * ORDER, sizeof rhs[s], cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d_rhs));
    for (int s = 0; s < 3; s++)
        for (int r = 0; r < ORDER; r++)
            if (rhs[s][r] != s + 1.0) return 1;
    return 0;
}
