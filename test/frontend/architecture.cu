// RUN: %expect %s -- --cuda-gpu-arch=sm_90
// RUN: cuvet check %s
__global__ void kernel(int *out) {
#if __CUDA_ARCH__ >= 900
    *out = threadIdx.x; // expect: same-address-write
#endif
}
