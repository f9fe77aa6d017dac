#include <stdio.h>
#include <stdlib.h>

#define TRY(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

__global__ void seed(unsigned *x) { x[threadIdx.x] = threadIdx.x; }
__global__ void spread(unsigned *x) { x[threadIdx.x] <<= 4; }
__global__ void tag(unsigned *x) { x[threadIdx.x] |= 5u; }

typedef void (*stage_fn)(unsigned *);

static const struct { const char *name; stage_fn fn; } stages[] = {
    {"seed", seed}, {"spread", spread}, {"tag", tag},
};

int main(void)
{
    unsigned words[32], *d_words;
    size_t i;

    TRY(cudaMalloc((void **)&d_words, sizeof words));
    for (i = 0; i < sizeof stages / sizeof stages[0]; i++) {
        printf("stage %s\n", stages[i].name);
        TRY(cudaPeekAtLastError());
        stages[i].fn<<<1, 32>>>(d_words);
    }
    TRY(cudaMemcpy(words, d_words, sizeof words, cudaMemcpyDeviceToHost));
    TRY(cudaFree(d_words));
    for (i = 0; i < 32; i++)
        if (words[i] != i * 16 + 5) return 1;
    return 0;
}
