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

int main() {
    const int n = 24, depth = 4;
    const size_t cell = sizeof(float);
    std::vector<float> ones(n, 1.0f), column(n), stack(n * n * depth, 3.0f), back(n * n * depth);

    float *m;
    CHECK(cudaMalloc(&m, n * n * cell));
    CHECK(cudaMemset(m, 0, n * n * cell));
    CHECK(cudaMemcpy2D(m, (n + 1) * cell, ones.data(), cell, cell, n, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpy2D(column.data(), cell, m + n - 1, n * cell, cell, n, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(m));

    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    const cudaExtent texels = make_cudaExtent(n, n, depth);
    CHECK(cudaMalloc3DArray(&array, &format, texels));
    cudaMemcpy3DParms up = {}, down = {};
    up.srcPtr = make_cudaPitchedPtr(stack.data(), n * cell, n, n);
    up.dstArray = array;
    up.extent = texels;
    up.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&up));
    down.srcArray = array;
    down.dstPtr = make_cudaPitchedPtr(back.data(), n * cell, n, n);
    down.extent = texels;
    down.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&down));
    CHECK(cudaFreeArray(array));

    for (int r = 0; r < n; r++)
        if (column[r] != (r == n - 1 ? 1.0f : 0.0f)) return 1;
    return back != stack;
}
