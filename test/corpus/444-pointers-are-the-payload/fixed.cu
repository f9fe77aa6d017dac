#include <array>
#include <cstdio>
#include <cstdlib>

#define CU(x) do { cudaError_t e_ = (x); if (e_) { puts(cudaGetErrorName(e_)); exit(2); } } while (0)

struct Layer {
    int width;
    float **rows;
};
__device__ float *g_result;

__global__ void columnSums(const Layer *layer, int height) {
    if (threadIdx.x >= layer->width) return;
    float s = 0;
    for (int r = 0; r < height; r++) s += layer->rows[r][threadIdx.x];
    g_result[threadIdx.x] = s;
}

int main() {
    constexpr int H = 3, W = 20;
    std::array<float, W> line;
    float *rows[H], **table, *result;
    for (int r = 0; r < H; r++) {
        line.fill(r + 1.0f);
        CU(cudaMalloc(&rows[r], sizeof(line)));
        CU(cudaMemcpy(rows[r], line.data(), sizeof(line), cudaMemcpyHostToDevice));
    }
    Layer *layer;
    const int width = W;
    CU(cudaMalloc(&table, H * sizeof(float *)));
    CU(cudaMalloc(&layer, sizeof(Layer)));
    CU(cudaMalloc(&result, W * sizeof(float)));
    CU(cudaMemcpy(table, rows, H * sizeof(rows[0]), cudaMemcpyHostToDevice));
    CU(cudaMemcpy(&layer->width, &width, sizeof(width), cudaMemcpyHostToDevice));
    CU(cudaMemcpy(&layer->rows, &table, sizeof(table), cudaMemcpyHostToDevice));
    CU(cudaMemcpyToSymbol(g_result, &result, sizeof(result)));
    columnSums<<<1, 32>>>(layer, H);
    CU(cudaGetLastError());
    CU(cudaMemcpy(line.data(), result, sizeof(line), cudaMemcpyDeviceToHost));
    for (float *row : rows) CU(cudaFree(row));
    CU(cudaFree(table));
    CU(cudaFree(layer));
    CU(cudaFree(result));
    return !(line.front() == 6.0f && line.back() == 6.0f);
}
