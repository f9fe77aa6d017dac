#include <stdio.h>
#include <stdlib.h>

#define CHECKED(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

#define LEN 9

typedef struct node {
    int value;
    int rank;
    struct node *next;
} node;

__global__ void walk(const node *head, int *sum)
{
    int s = 0;
    for (const node *p = head; p; p = p->next) s += p->value * p->rank;
    *sum = s;
}

int main(void)
{
    node pool[LEN], *d_pool;
    int sum, *d_sum;
    CHECKED(cudaMalloc((void **)&d_pool, sizeof pool));
    CHECKED(cudaMalloc((void **)&d_sum, sizeof sum));
    for (int i = 0; i < LEN; i++) {
        pool[i].value = 2;
        pool[i].rank = i + 1;
        pool[i].next = i + 1 < LEN ? &pool[i + 1] : NULL;
    }
    CHECKED(cudaMemcpy(d_pool, pool, sizeof pool, cudaMemcpyHostToDevice));
    walk<<<1, 1>>>(d_pool, d_sum);
    CHECKED(cudaGetLastError());
    CHECKED(cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost));
    CHECKED(cudaFree(d_pool));
    CHECKED(cudaFree(d_sum));
    return sum != LEN * (LEN + 1);
}
