#include <cstdlib>
#include <iostream>
#include <vector>

void confirm(cudaError_t result)
{
    if (!result) return;
    std::cerr << "CUDA: " << cudaGetErrorString(result) << std::endl;
    std::abort();
}

struct Series
{
    const int *points;
    size_t count;
};

__global__ void lastPoint(const Series *series, int *out)
{
    const Series s = series[threadIdx.x];
    out[threadIdx.x] = s.points[s.count - 1];
}

int main()
{
    const std::vector<std::vector<int>> data = {{1, 2}, {3, 4, 5}, {6}};
    std::vector<Series> series;
    for (const auto &d : data) series.push_back({d.data(), d.size()});

    Series *dSeries;
    confirm(cudaMalloc(&dSeries, series.size() * sizeof(Series)));
    confirm(cudaMemcpy(dSeries, series.data(), series.size() * sizeof(Series), cudaMemcpyHostToDevice));
    std::vector<int *> owned(series.size());
    for (size_t i = 0; i < series.size(); ++i) {
        const size_t bytes = series[i].count * sizeof(int);
        confirm(cudaMalloc(&owned[i], bytes));
        confirm(cudaMemcpy(owned[i], series[i].points, bytes, cudaMemcpyHostToDevice));
        confirm(cudaMemcpy(&dSeries[i].points, &owned[i], sizeof(int *), cudaMemcpyHostToDevice));
    }

    int last[3], *dLast;
    confirm(cudaMalloc(&dLast, sizeof last));
    lastPoint<<<1, 3>>>(dSeries, dLast);
    confirm(cudaGetLastError());
    confirm(cudaMemcpy(last, dLast, sizeof last, cudaMemcpyDeviceToHost));
    for (int *p : owned) confirm(cudaFree(p));
    confirm(cudaFree(dSeries));
    confirm(cudaFree(dLast));
    return last[0] == 2 && last[1] == 5 && last[2] == 6 ? 0 : 1;
}
