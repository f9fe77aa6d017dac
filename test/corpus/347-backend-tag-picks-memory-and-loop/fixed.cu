#include <stdio.h>
#include <stdlib.h>

#define GPU_OK(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

enum backend { ON_CPU, ON_GPU };
struct tensor { enum backend where; float *data; int n; };

__global__ void fill_gpu(float *p, float x) { p[threadIdx.x] = x; }

static struct tensor tensor_make(enum backend where, int n)
{
    struct tensor t = {where, NULL, n};
    switch (where) {
    case ON_CPU: t.data = (float *)malloc(n * sizeof(float)); break;
    case ON_GPU: GPU_OK(cudaMalloc((void **)&t.data, n * sizeof(float))); break;
    }
    if (!t.data) exit(1);
    return t;
}

static void tensor_fill(struct tensor *t, float x)
{
    if (t->where == ON_CPU) {
        for (int i = 0; i < t->n; i++) t->data[i] = x;
        return;
    }
    fill_gpu<<<1, t->n>>>(t->data, x);
    GPU_OK(cudaGetLastError());
}

int main(void)
{
    int choice, wrong = 0;
    if (scanf("%d", &choice) != 1) choice = 0;
    for (int pass = 0; pass < 2; pass++) {
        struct tensor t = tensor_make((choice ^ pass) & 1 ? ON_GPU : ON_CPU, 80);
        float last;
        tensor_fill(&t, 1.25f);
        GPU_OK(cudaMemcpy(&last, t.data + 79, sizeof last, cudaMemcpyDefault));
        wrong += last != 1.25f;
        if (t.where == ON_GPU) GPU_OK(cudaFree(t.data));
        else free(t.data);
    }
    return wrong;
}
