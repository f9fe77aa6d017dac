#include <cstdio>
#include <cstdlib>
#include <vector>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)
const int WIN = 5;

__global__ void median5(const float *in, float *out, int n) {
    extern __shared__ float scratch[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float *w = scratch;
    for (int k = 0; k < WIN; k++) {
        float v = in[i + k];
        int j = k;
        for (; j > 0 && w[j - 1] > v; j--) w[j] = w[j - 1];
        w[j] = v;
    }
    out[i] = w[WIN / 2];
}

int main() {
    const int n = 1000, threads = 96;
    std::vector<float> in(n + WIN - 1), out(n);
    for (size_t i = 0; i < in.size(); i++) in[i] = 5000.0f - i;
    float *d_in, *d_out;
    CU(cudaMalloc(&d_in, in.size() * sizeof(float)));
    CU(cudaMalloc(&d_out, out.size() * sizeof(float)));
    CU(cudaMemcpy(d_in, in.data(), in.size() * sizeof(float), cudaMemcpyHostToDevice));
    median5<<<(n + threads - 1) / threads, threads, threads * WIN * sizeof(float)>>>(d_in, d_out, n);
    CU(cudaGetLastError());
    CU(cudaMemcpy(out.data(), d_out, out.size() * sizeof(float), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_in));
    CU(cudaFree(d_out));
    for (int i = 0; i < n; i++)
        if (out[i] != in[i + 2]) return 1;
    return 0;
}
