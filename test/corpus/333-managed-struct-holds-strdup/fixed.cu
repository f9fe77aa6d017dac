#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void die_on(cudaError_t e) {
    if (e != cudaSuccess) { fprintf(stderr, "%s\n", cudaGetErrorName(e)); exit(2); }
}

struct record {
    char *text;
    int length;
    int spaces;
};

__global__ void count_spaces(struct record *r)
{
    for (int i = threadIdx.x; i < r->length; i += blockDim.x)
        if (r->text[i] == ' ') atomicAdd(&r->spaces, 1);
}

static struct record *record_new(const char *text)
{
    struct record *r;
    die_on(cudaMallocManaged(&r, sizeof *r));
    r->length = (int)strlen(text);
    r->spaces = 0;
    die_on(cudaMallocHost(&r->text, r->length + 1));
    strcpy(r->text, text);
    return r;
}

int main(void)
{
    struct record *r = record_new("five words with four gaps");
    count_spaces<<<1, 32>>>(r);
    die_on(cudaGetLastError());
    die_on(cudaDeviceSynchronize());
    int spaces = r->spaces;
    die_on(cudaFreeHost(r->text));
    die_on(cudaFree(r));
    return spaces == 4 ? 0 : 1;
}
