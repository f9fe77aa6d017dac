#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)
#define TAPS 8

__constant__ int c_bank[2 * TAPS];

__global__ void respond(int *out)
{
    int t = threadIdx.x;
    out[t] = c_bank[t] * c_bank[TAPS + t];
}

int main()
{
    int low[TAPS], high[TAPS], out[TAPS];
    for (int t = 0; t < TAPS; t++) {
        low[t] = t + 1;
        high[t] = 10 - t;
    }
    CU(cudaMemcpyToSymbol(c_bank, low, sizeof low));
    CU(cudaMemcpyToSymbol(c_bank, high, sizeof high, sizeof low));

    int *d_out;
    CU(cudaMalloc(&d_out, sizeof out));
    respond<<<1, TAPS>>>(d_out);
    CU(cudaGetLastError());
    CU(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    CU(cudaFree(d_out));
    for (int t = 0; t < TAPS; t++)
        if (out[t] != low[t] * high[t]) return 1;
    return 0;
}
