// DEFINE: %{only} = --disable all --enable bank-conflict
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: cuvet check %s %{only} | FileCheck %s
#define X threadIdx.x
#define Y threadIdx.y

__global__ void transpose(float *data) {
    __shared__ float tile[32][32];
    tile[Y][X] = data[Y * 32 + X];
    __syncthreads();
    data[Y * 32 + X] = tile[X][Y]; // expect: bank-conflict
    // CHECK: :[[@LINE-1]]:24: hint: 'tile[X][Y]' has 32-way bank conflicts, so it takes 32 turns instead of one
    // CHECK: the first warp asks one bank for 32 different words
    // CHECK: pad each row by one element
}
__global__ void everySecondWord() {
    extern __shared__ float words[];
    words[2 * X] = 0; // expect: bank-conflict
    // CHECK: :[[@LINE-1]]:5: hint: 'words[2 * X]' has 2-way bank conflicts
}
__global__ void worstRoundCounts() {
    __shared__ float words[256];
    for (int stride = 1; stride <= 8; stride *= 2) words[stride * X] = 0; // expect: bank-conflict
    // CHECK: :[[@LINE-1]]:{{.*}} 8-way bank conflict
}
__global__ void everySecondDouble() {
    __shared__ double wide[64];
    wide[2 * X] = 0; // expect: bank-conflict
    // CHECK: :[[@LINE-1]]:{{.*}} 2-way bank conflict
}

__global__ void paddedOrSwizzled(float *data) {
    __shared__ float padded[32][33], swizzled[32][32];
    padded[Y][X] = swizzled[Y][X ^ Y] = data[Y * 32 + X];
    __syncthreads();
    data[Y * 32 + X] = padded[X][Y] + swizzled[X][Y ^ X];
}
__global__ void differentBanksOrOneWord(float *data) {
    __shared__ float words[96];
    for (int i = X; i < 96; i += 32) words[i] = data[i];
    __syncthreads();
    data[X] = words[0] + words[X / 2] + words[3 * X] + words[31 - X];
}
__global__ void otherWidths() {
    __shared__ char bytes[32];
    __shared__ double doubles[32];
    __shared__ float4 vectors[32];
    bytes[X] = 0;
    doubles[X] = 0;
    vectors[X] = make_float4(0, 0, 0, 0);
}
__global__ void oneLane() {
    __shared__ float words[1024];
    if (X == 0)
        for (int i = 0; i < 32; i++) words[32 * i] = 0;
}
__global__ void indexFromData(const int *at) {
    __shared__ int bins[256];
    atomicAdd(&bins[at[X]], 1);
    bins[at[X + 32]] = 0;
}
__global__ void notSharedMemory(float *data) { data[32 * X] = 0; }
__global__ void noLaunchInSight() {
    __shared__ float tile[32][32];
    tile[Y][X] = 0;
}

void launchAll(const int *at, float *data) {
    transpose<<<1, dim3(32, 32)>>>(data);
    everySecondWord<<<1, 32, 64 * sizeof(float)>>>();
    worstRoundCounts<<<1, 32>>>();
    everySecondDouble<<<1, 32>>>();
    paddedOrSwizzled<<<1, dim3(32, 32)>>>(data);
    differentBanksOrOneWord<<<1, 32>>>(data);
    otherWidths<<<1, 32>>>();
    oneLane<<<1, 32>>>();
    indexFromData<<<1, 32>>>(at);
    notSharedMemory<<<1, 32>>>(data);
}
