// What the headers declare and the device does not define is refused by name.
// RUN: not cuvet nvcc --device cpu %s -o %t 2>&1 | FileCheck %s
#include <cooperative_groups.h>
#include <cuda_fp8.h>

__global__ void kernel(float *out) {
    // CHECK-DAG: device-refusals.cu:[[@LINE+1]]: the CPU device lacks cooperative_groups::__v1::this_cluster
    cooperative_groups::this_cluster().sync();
    // CHECK-DAG: device-refusals.cu:[[@LINE+1]]: the CPU device lacks __nv_fp8_e4m3
    *out = float(__nv_fp8_e4m3(*out));
}

int main() {
    kernel<<<1, 1>>>(nullptr);
    // CHECK-DAG: device-refusals.cu:[[@LINE+1]]: the CPU device lacks cudaFreeMipmappedArray
    return cudaFreeMipmappedArray(nullptr);
}
