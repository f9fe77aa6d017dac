// A kernel that launches another.
__global__ void child(int *out) { out[threadIdx.x] = 1; }
__global__ void parent(int *out) { child<<<1, 8>>>(out); }

int main() {
    int *out;
    if (cudaMalloc(&out, 8 * sizeof(int))) return 1;
    parent<<<1, 1>>>(out);
    return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(out);
}
