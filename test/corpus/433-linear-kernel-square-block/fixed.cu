#include <stdio.h>
#include <stdlib.h>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

__global__ void sgd_step(float *weight, const float *grad, float rate, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        weight[i] -= rate * grad[i];
}

int main(void)
{
    enum { INPUTS = 48, OUTPUTS = 20, COUNT = INPUTS * OUTPUTS };
    float host[COUNT], *weight, *grad;
    for (int i = 0; i < COUNT; i++) host[i] = (float)i;

    CU(cudaMalloc(&weight, sizeof(host)));
    CU(cudaMalloc(&grad, sizeof(host)));
    CU(cudaMemcpy(weight, host, sizeof(host), cudaMemcpyHostToDevice));
    CU(cudaMemcpy(grad, host, sizeof(host), cudaMemcpyHostToDevice));

    dim3 block(16 * 16);
    dim3 grid((COUNT + block.x - 1) / block.x);
    sgd_step<<<grid, block>>>(weight, grad, 0.25f, COUNT);
    CU(cudaGetLastError());

    CU(cudaMemcpy(host, weight, sizeof(host), cudaMemcpyDeviceToHost));
    CU(cudaFree(weight));
    CU(cudaFree(grad));
    for (int i = 0; i < COUNT; i++)
        if (host[i] != 0.75f * i) return 1;
    return 0;
}
