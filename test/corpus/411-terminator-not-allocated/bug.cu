#include <cstdio>
#include <cstdlib>
#include <cstring>

static void must(cudaError_t status) {
    if (status == cudaSuccess) return;
    fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    exit(2);
}

__global__ void countSpaces(const char *text, int len, int *spaces) {
    for (int i = threadIdx.x; i < len; i += blockDim.x)
        if (text[i] == ' ') atomicAdd(spaces, 1);
}

int main(int argc, char **argv) {
    const char *text = argc > 1 ? argv[1] : "seven grey herons wait beside the weir";
    if (!*text) return 1;
    char *d_text;
    int *d_spaces, spaces = 0;
    must(cudaMalloc(&d_text, strlen(text)));
    must(cudaMalloc(&d_spaces, sizeof spaces));
    must(cudaMemcpy(d_text, text, strlen(text) + 1, cudaMemcpyHostToDevice));
    must(cudaMemset(d_spaces, 0, sizeof spaces));
    countSpaces<<<1, 64>>>(d_text, (int)strlen(text), d_spaces);
    must(cudaGetLastError());
    must(cudaMemcpy(&spaces, d_spaces, sizeof spaces, cudaMemcpyDeviceToHost));
    must(cudaFree(d_spaces));
    must(cudaFree(d_text));

    for (const char *c = text; *c; ++c) spaces -= *c == ' ';
    return spaces != 0;
}
