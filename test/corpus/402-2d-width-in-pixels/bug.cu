#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                            \
    do {                                                                       \
        cudaError_t err_ = (call);                                             \
        if (err_ != cudaSuccess) {                                             \
            fprintf(stderr, "%d: %s\n", __LINE__, cudaGetErrorString(err_));   \
            exit(2);                                                           \
        }                                                                      \
    } while (0)

__global__ void invert(uint16_t *img, size_t pitch, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= w || y >= h) return;
    uint16_t *row = (uint16_t *)((char *)img + y * pitch);
    row[x] = 4095 - row[x];
}

int main(int argc, char **argv) {
    int w = argc > 2 ? atoi(argv[1]) : 300;
    int h = argc > 2 ? atoi(argv[2]) : 200;
    if (w < 1 || h < 1 || w > 8192 || h > 8192) return 1;
    std::vector<uint16_t> scan(w * h), negative(w * h);
    for (int i = 0; i < w * h; i++) scan[i] = i % 4000;

    uint16_t *img;
    size_t pitch, rowBytes = w * sizeof(uint16_t);
    CHECK(cudaMallocPitch(&img, &pitch, rowBytes, h));
    CHECK(cudaMemcpy2D(img, pitch, scan.data(), rowBytes, rowBytes, h, cudaMemcpyHostToDevice));
    invert<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(img, pitch, w, h);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy2D(negative.data(), rowBytes, img, pitch, w, h, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(img));

    for (int i = 0; i < w * h; i++)
        if (scan[i] + negative[i] != 4095) return 1;
    return 0;
}
