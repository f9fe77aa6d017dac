// A run's finding confirms only the fault that it shows.
// RUN: %{set-apart}
// RUN: exits 1 cuvet confirm --device cpu %{terse} %{alone} | FileCheck %s
// CHECK: [warp-sync]
// CHECK-NOT: seen at run time: {{.*}} thread 32
// CHECK: [data-race]
// CHECK: seen at run time: {{.*}} thread 32
__global__ void sum(int *total) {
    __shared__ volatile int parts[64];
    parts[threadIdx.x] = threadIdx.x;
    if (threadIdx.x < 32) {
        parts[threadIdx.x] += parts[threadIdx.x + 32];
        parts[threadIdx.x] += parts[threadIdx.x + 16];
    }
    if (threadIdx.x == 0) *total = parts[0];
}

int main() {
    int *total;
    cudaMalloc(&total, sizeof(int));
    sum<<<1, 64>>>(total);
    return cudaGetLastError() || cudaFree(total);
}
