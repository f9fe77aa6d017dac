#include <stdio.h>
#include <stdlib.h>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)
#define DOUBLES(count) ((count) * sizeof(double))

__global__ void horner(const double *coef, int degree, double *y)
{
    double x = (double)threadIdx.x - 1.0, acc = 0.0;
    for (int k = degree; k >= 0; k--)
        acc = acc * x + coef[k];
    y[threadIdx.x] = acc;
}

int main(int argc, char **argv)
{
    int degree = argc > 1 ? atoi(argv[1]) : 20;
    if (degree < 1 || degree > 1000) return 1;
    double *coef = (double *)calloc(degree + 1, sizeof(double));
    double y[3], *d_coef, *d_y;
    if (!coef) return 1;
    for (int k = 0; k <= degree; k++) coef[k] = 2.0;

    CU(cudaMalloc((void **)&d_coef, sizeof(double) * (degree + 1)));
    CU(cudaMalloc((void **)&d_y, DOUBLES(3)));
    CU(cudaMemcpy(d_coef, coef, DOUBLES(degree + 1), cudaMemcpyHostToDevice));
    horner<<<1, 3>>>(d_coef, degree, d_y);
    CU(cudaGetLastError());
    CU(cudaMemcpy(y, d_y, DOUBLES(3), cudaMemcpyDeviceToHost));
    CU(cudaFree(d_y));
    CU(cudaFree(d_coef));
    free(coef);
    return !(y[1] == 2.0 && y[2] == 2.0 * (degree + 1));
}
