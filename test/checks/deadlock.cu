// DEFINE: %{only} = --disable all --enable deadlock
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: exits 1 cuvet check %s %{only} | FileCheck %s

__device__ int flag;
__device__ volatile int watched;
__device__ unsigned arrived;

__global__ void plainWait() {
    while (flag == 0) {} // expect: deadlock
    // CHECK: the compiler may read that only once
}

__global__ void volatileWait() {
    while (watched == 0) {}
}

__global__ void atomicWait() {
    while (atomicAdd(&flag, 0) == 0) {}
}

__global__ void search(const int *next, int *out) {
    int at = threadIdx.x;
    while (next[at] != 0) at = next[at];
    out[threadIdx.x] = at;
}

__global__ void tooMany() {
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < gridDim.x) {} // expect: deadlock
        // CHECK: this waits for all blocks of the grid
    }
    __syncthreads();
}

__global__ void fewEnough() {
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < gridDim.x) {}
    }
    __syncthreads();
}

void launchAll() {
    tooMany<<<100000, 256>>>();
    fewEnough<<<8, 256>>>();
}

void oneForEachMultiprocessor() {
    int count;
    cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    fewEnough<<<count, 256>>>();
}
