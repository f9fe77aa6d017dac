// DEFINE: %{only} = --disable all --enable serialized-threads
// RUN: %expect %s %{only}
// RUN: %expect %s %{only} --cuda-path none
// RUN: cuvet check %s %{only} | FileCheck %s
#define T threadIdx.x

__global__ void aTaskEach(float *x) {
    if (T == 0) x[0] += 1; // expect: serialized-threads
    // CHECK: :[[@LINE-1]]:9: hint: the threads of a warp split into 4 branches by their index, which run one after another
    // CHECK: on average 1 of the first warp's 32 lanes work in each
    if (T == 1) x[1] *= 2;
    if (T == 2) x[2] = sqrtf(x[2]);
    if (T == 3) x[3] = -x[3];
}
__global__ void byRemainder(float *x) {
    if (T % 4 == 0) x[T] += 1; // expect: serialized-threads
    // CHECK: on average 8 of the first warp's 32 lanes
    else if (T % 4 == 1) x[T] *= 2;
    else if (T % 4 == 2) x[T] = sqrtf(x[T]);
    else if (T % 4 == 3) x[T] = -x[T];
}
__global__ void bySwitch(float *x) {
    switch (T) { // expect: serialized-threads
    case 0: x[0] += 1; break;
    case 1: x[1] *= 2; break;
    case 2: x[2] = sqrtf(x[2]); break;
    case 3: x[3] = -x[3]; break;
    }
}
__global__ void inTurns(float *x) {
    for (int turn = 0; turn < 32; turn++)
        if (T == turn) x[T] *= turn; // expect: serialized-threads
}

__global__ void onlyThree(float *x) {
    if (T == 0) x[0] += 1;
    if (T == 1) x[1] *= 2;
    if (T == 2) x[2] = -x[2];
}
__global__ void alwaysTheLeader(float *x) {
    if (T == 0) x[0] += 1;
    if (T == 0) x[1] *= 2;
    if (T == 0) x[2] = sqrtf(x[2]);
    if (T == 0) x[3] = -x[3];
}
__global__ void aWarpEach(float *x) {
    if (T / 32 == 0) x[T] += 1;
    if (T / 32 == 1) x[T] *= 2;
    if (T / 32 == 2) x[T] = sqrtf(x[T]);
    if (T / 32 == 3) x[T] = -x[T];
}
__global__ void aBlockEach(float *x) {
    if (blockIdx.x == 0) x[0] += 1;
    if (blockIdx.x == 1) x[1] *= 2;
    if (blockIdx.x == 2) x[2] = sqrtf(x[2]);
    if (blockIdx.x == 3) x[3] = -x[3];
}
__global__ void stepsThatMustWait(float *x) {
    for (int pivot = 0; pivot < 8; pivot++) {
        if (T == pivot) x[pivot + 1] += x[pivot];
        __syncthreads();
    }
}
__global__ void byData(const int *kind, float *x) {
    if (kind[T] == 0) x[T] += 1;
    if (kind[T] == 1) x[T] *= 2;
    if (kind[T] == 2) x[T] = sqrtf(x[T]);
    if (kind[T] == 3) x[T] = -x[T];
}
__global__ void shrinkingRanges(float *x) {
    for (int lanes = 16; lanes > 0; lanes /= 2)
        if (T < lanes) x[T] *= 2;
}

void launchAll(const int *kind, float *x) {
    aTaskEach<<<1, 4>>>(x);
    byRemainder<<<1, 64>>>(x);
    bySwitch<<<1, 4>>>(x);
    inTurns<<<1, 32>>>(x);
    onlyThree<<<1, 32>>>(x);
    alwaysTheLeader<<<1, 32>>>(x);
    aWarpEach<<<1, 128>>>(x);
    aBlockEach<<<4, 1>>>(x);
    stepsThatMustWait<<<1, 32>>>(x);
    byData<<<1, 32>>>(kind, x);
    shrinkingRanges<<<1, 32>>>(x);
}
