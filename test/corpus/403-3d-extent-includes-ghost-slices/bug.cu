#include <cstdio>
#include <cstdlib>
#include <vector>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

constexpr int NX = 32, NY = 12, NZ = 10;

__global__ void fillVolume(cudaPitchedPtr vol) {
    char *slice = static_cast<char *>(vol.ptr) + blockIdx.x * vol.pitch * NY;
    float *row = reinterpret_cast<float *>(slice + threadIdx.y * vol.pitch);
    row[threadIdx.x] = (blockIdx.x * NY + threadIdx.y) * NX + threadIdx.x;
}

int main() {
    const cudaExtent padded = make_cudaExtent(NX * sizeof(float), NY, NZ + 2);
    cudaPitchedPtr vol;
    must(cudaMalloc3D(&vol, padded));
    fillVolume<<<NZ + 2, dim3(NX, NY)>>>(vol);
    must(cudaGetLastError());

    std::vector<float> density(NX * NY * NZ);
    cudaMemcpy3DParms p = {};
    p.srcPtr = vol;
    p.dstPtr = make_cudaPitchedPtr(density.data(), NX * sizeof(float), NX, NY);
    p.extent = padded;
    p.kind = cudaMemcpyDeviceToHost;
    must(cudaMemcpy3D(&p));
    must(cudaFree(vol.ptr));

    int wrong = 0;
    for (int i = 0; i < NX * NY * NZ; ++i) wrong += density[i] != i;
    printf("%d wrong voxels\n", wrong);
    return wrong != 0;
}
