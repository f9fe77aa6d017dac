#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(call) do { \
    cudaError_t e_ = (call); \
    if (e_ != cudaSuccess) { fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(e_)); exit(1); } \
} while (0)

static struct { void *base; size_t used; } arena;

static void arena_open(size_t bytes)
{
    MUST(cudaMalloc(&arena.base, bytes));
    arena.used = 0;
}

static void *arena_take(size_t bytes)
{
    uintptr_t at = ((uintptr_t)arena.base + arena.used + 15) & ~(uintptr_t)15;
    arena.used = at + bytes - (uintptr_t)arena.base;
    return (void *)at;
}

__global__ void split(int *tens, int *ones)
{
    tens[threadIdx.x] = threadIdx.x / 10;
    ones[threadIdx.x] = threadIdx.x % 10;
}

int main(void)
{
    int t, o;
    arena_open(4096);
    int *tens = (int *)arena_take(99 * sizeof(int));
    int *ones = (int *)arena_take(99 * sizeof(int));
    split<<<1, 99>>>(tens, ones);
    MUST(cudaGetLastError());
    MUST(cudaMemcpy(&t, tens + 73, sizeof t, cudaMemcpyDefault));
    MUST(cudaMemcpy(&o, ones + 73, sizeof o, cudaMemcpyDefault));
    MUST(cudaFree(arena.base));
    return t != 7 || o != 3;
}
