// CubinTest.cpp looks for what each of these lines compiles to.
__device__ int variable[4];

extern "C" __global__ void kernel(int *plain, char small, volatile int *flag, int *marks) {
    __shared__ int tile[64];
    tile[threadIdx.x] = plain[threadIdx.x] + small;
    __syncthreads();
    *flag = __shfl_xor_sync(~0U, tile[threadIdx.x ^ 1], 2);
    __threadfence();
    variable[small] = atomicExch(plain, 1);
    if (!marks[threadIdx.x])
        marks[threadIdx.x] = 1;
}

extern "C" __global__ void update(int *count) { *count += 1; }
