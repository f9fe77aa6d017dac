#include <stdio.h>
#include <stdlib.h>

#define CU(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

static const unsigned char *bit_counts(void)
{
    static unsigned char table[256];
    static int ready;
    for (int i = 1; !ready && i < 256; i++) table[i] = table[i / 2] + (i & 1);
    ready = 1;
    return table;
}

__global__ void weigh(unsigned char *bytes, const unsigned char *lut)
{
    bytes[threadIdx.x] = lut[bytes[threadIdx.x]];
}

int main(void)
{
    unsigned char msg[4] = {0x00, 0x0f, 0x55, 0xff}, *d_msg;
    CU(cudaMalloc((void **)&d_msg, sizeof msg));
    CU(cudaMemcpy(d_msg, msg, sizeof msg, cudaMemcpyHostToDevice));
    unsigned char *d_lut;
    CU(cudaMalloc((void **)&d_lut, 256));
    CU(cudaMemcpy(d_lut, bit_counts(), 256, cudaMemcpyHostToDevice));
    weigh<<<1, 4>>>(d_msg, d_lut);
    CU(cudaGetLastError());
    CU(cudaMemcpy(msg, d_msg, sizeof msg, cudaMemcpyDeviceToHost));
    CU(cudaFree(d_msg));
    CU(cudaFree(d_lut));
    return !(msg[0] == 0 && msg[1] == 4 && msg[2] == 4 && msg[3] == 8);
}
