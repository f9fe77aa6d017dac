#include <stdio.h>
#include <stdlib.h>

__global__ void momentum(const float4 *body, float *p, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        p[i] = body[i].w * (body[i].x + body[i].y + body[i].z);
}

int main(void)
{
    int n, i, rc = 1;
    float4 *body = NULL, *d_body = NULL;
    float *p = NULL, *d_p = NULL;

    if (scanf("%d", &n) != 1 || n < 1 || n > 1000000)
        n = 3000;
    body = (float4 *)malloc(n * sizeof(float4));
    p = (float *)malloc(n * sizeof(float));
    if (!body || !p) goto cleanup;
    for (i = 0; i < n; i++)
        body[i] = make_float4((float)(i % 100), 1.f, 2.f, 2.f);

    if (cudaMalloc((void **)&d_body, n * sizeof(float4)) != cudaSuccess) goto cleanup;
    if (cudaMalloc((void **)&d_p, n * sizeof(float)) != cudaSuccess) goto cleanup;
    if (cudaMemcpy(d_body, body, n * sizeof(float4), cudaMemcpyHostToDevice) != cudaSuccess) goto cleanup;
    momentum<<<(n + 127) / 128, 128>>>(d_body, d_p, n);
    if (cudaGetLastError() != cudaSuccess) goto cleanup;
    if (cudaMemcpy(p, d_p, n * sizeof(float), cudaMemcpyDeviceToHost) != cudaSuccess) goto cleanup;

    rc = 0;
    for (i = 0; i < n; i++)
        if (p[i] != 2.f * (i % 100 + 3)) rc = 1;

cleanup:
    if (cudaFree(d_p) != cudaSuccess) rc = 1;
    if (cudaFree(d_body) != cudaSuccess) rc = 1;
    free(p);
    free(body);
    return rc;
}
