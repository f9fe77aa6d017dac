#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

__device__ unsigned long long d_steps = 0;

__host__ __device__ unsigned collatz(unsigned long long v)
{
    unsigned steps = 0;
    for (; v != 1; ++steps) v = v & 1 ? 3 * v + 1 : v / 2;
    return steps;
}

__global__ void walk(unsigned limit)
{
    unsigned start = blockIdx.x * blockDim.x + threadIdx.x + 1;
    if (start <= limit) atomicAdd(&d_steps, (unsigned long long)collatz(start));
}

int main()
{
    const unsigned limit = 20000;
    walk<<<(limit + 255) / 256, 256>>>(limit);
    CU(cudaGetLastError());

    unsigned long long steps = 0;
    CU(cudaMemcpyFromSymbol(&steps, d_steps, sizeof(d_steps)));

    unsigned long long expected = 0;
    for (unsigned s = 1; s <= limit; ++s) expected += collatz(s);
    return steps == expected ? 0 : 1;
}
