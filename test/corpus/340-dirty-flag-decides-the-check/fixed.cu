#include <cstdlib>
#include <iostream>

struct Checker { int line; };

void operator<<(Checker at, cudaError_t e)
{
    switch (e) {
    case cudaSuccess:
        return;
    default:
        std::cerr << "line " << at.line << ": " << cudaGetErrorName(e) << '\n';
        std::exit(EXIT_FAILURE);
    }
}
#define CHECK Checker{__LINE__} <<

__global__ void brighten(int *pixels, int by) { pixels[threadIdx.x] += by; }
__global__ void invert(int *pixels) { pixels[threadIdx.x] = 255 - pixels[threadIdx.x]; }

void edit(int *pixels, int n, int brightness, bool negative)
{
    bool launched = false;
    if (brightness != 0) {
        brighten<<<1, n>>>(pixels, brightness);
        launched = true;
    }
    if (negative) {
        invert<<<1, n>>>(pixels);
        launched = true;
    }
    if (launched) CHECK cudaGetLastError();
}

int main(int argc, char **argv)
{
    const int brightness = argc > 1 ? std::atoi(argv[1]) % 100 : 15;
    const bool negative = argc < 3;
    int pixel, *d;
    CHECK cudaMalloc(&d, 64 * sizeof(int));
    CHECK cudaMemset(d, 0, 64 * sizeof(int));
    edit(d, 64, brightness, negative);
    CHECK cudaMemcpy(&pixel, d + 63, sizeof pixel, cudaMemcpyDeviceToHost);
    CHECK cudaFree(d);
    return pixel != (negative ? 255 - brightness : brightness);
}
