#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CALL(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__device__ const char *rebase(const char *p, const char *old_base, const char *new_base)
{
    return new_base + (p - old_base);
}

__global__ void initials(const char *const *words, const char *host_text, const char *text, char *out)
{
    const char *word = words[threadIdx.x];
    out[threadIdx.x] = word ? *rebase(word, host_text, text) : '\0';
}

int main(void)
{
    char text[] = "random access memory", result[4];
    const char *words[4] = {text, text + 7, text + 14, NULL};
    const char **d_words;
    char *d_text, *d_out;

    CALL(cudaMalloc((void **)&d_words, sizeof words));
    CALL(cudaMalloc((void **)&d_text, sizeof text));
    CALL(cudaMalloc((void **)&d_out, sizeof result));
    CALL(cudaMemcpy(d_words, words, sizeof words, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice));
    initials<<<1, 4>>>(d_words, text, d_text, d_out);
    CALL(cudaGetLastError());
    CALL(cudaMemcpy(result, d_out, sizeof result, cudaMemcpyDeviceToHost));
    CALL(cudaFree(d_words));
    CALL(cudaFree(d_text));
    CALL(cudaFree(d_out));
    return strcmp(result, "ram") != 0;
}
