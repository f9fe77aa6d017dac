#include <cstdio>

// Meant to give each of 64 threads its own ticket number.
__global__ void tally(int *out) {
    *out = blockIdx.x * blockDim.x + threadIdx.x;
}

int main() {
    int tickets[64], *deviceTickets;
    if (cudaMalloc(&deviceTickets, sizeof tickets) != cudaSuccess) return 1;
    tally<<<8, 8>>>(deviceTickets);
    if (cudaGetLastError() != cudaSuccess) return 1;
    if (cudaMemcpy(tickets, deviceTickets, sizeof tickets, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    printf("%d\n", tickets[63]);
    return cudaFree(deviceTickets) != cudaSuccess;
}
