// Makes far more launches than the allowance covers, then one of a new shape and one of a new
// kernel. With an argument, those two overrun.
__global__ void step(int *out) { out[threadIdx.x] += 1; }
__global__ void finish(int *out) { out[threadIdx.x] = 0; }

int main(int count, char **) {
    const int repeats = 120000, threads = count > 1 ? 9 : 8;
    int *out;
    if (cudaMalloc(&out, 8 * sizeof(int)) || cudaMemset(out, 0, 8 * sizeof(int))) return 1;
    for (int round = 0; round <= repeats; round++) step<<<1, round < repeats ? 1 : threads>>>(out);
    finish<<<1, threads>>>(out);
    return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(out);
}
