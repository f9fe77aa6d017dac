// REQUIRES: gpu
// RUN: %verdicts verdicts %s
#include <cstdio>
#include <cstdlib>

__global__ void crowd(int *out) { *out = threadIdx.x; } // expect: same-address-write
__global__ void unused(int *out) { *out = threadIdx.x; } // expect: same-address-write=not-reached
__global__ void sized(int *out) { out[threadIdx.x % 8] = threadIdx.x; } // expect: same-address-write=not-reproduced
__global__ void late(int *out, bool isLate) { if (isLate) *out = threadIdx.x; } // expect: same-address-write
__global__ void own(int *out, int shift) { out[threadIdx.x + shift] = 1; } // expect: out-of-bounds

int main(int argc, char **argv) {
    int *onDevice, values[8] = {};
    if (cudaMalloc(&onDevice, sizeof values)) return 1;
    const bool isThorough = getenv("THOROUGH") != nullptr;

    crowd<<<1, 2>>>(onDevice);
    if (isThorough) unused<<<1, 2>>>(onDevice);
    sized<<<1, isThorough ? 16 : 8>>>(onDevice);
    for (int round = 0; round < 9; round++) late<<<1, 2>>>(onDevice, round == 8);
    own<<<1, 8>>>(onDevice, 1);
    if (cudaGetLastError()) return 1;

    own<<<1, 8>>>(onDevice, 0); // expect: unchecked-launch=not-observable
    cudaGetLastError();

    cudaMemcpy(onDevice, // expect: memcpy-size
               values,
               8, cudaMemcpyHostToDevice);
    if (isThorough) cudaMemcpy(values, onDevice, 64, cudaMemcpyDeviceToHost); // expect: memcpy-size=not-reached

    own<<<1, 8>>>(onDevice, 0); // expect: unchecked-launch=not-reproduced
    if (!isThorough && cudaGetLastError()) return 1;
    if (isThorough) own<<<1, 8>>>(values, 0); // expect: host-pointer-to-kernel=not-reached unchecked-launch=not-reached
    own<<<1, // expect: unchecked-launch
          8>>>(onDevice,
               0);
    cudaFree(onDevice);
}
