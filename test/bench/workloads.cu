// workloads NAME LAUNCHES SIDE: repeats a kernel on SIDE x SIDE elements, and prints the
// microseconds that each launch took.
#include <array>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

constexpr int tile = 16;
constexpr int block = 256;

__global__ void tiny(float *value) { *value += 1; }

__global__ void saxpy(int count, float factor, const float *x, float *y) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count)
    y[index] += factor * x[index];
}

__global__ void matmul(const float *left, const float *right, float *product, int side) {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array is not for the GPU
  __shared__ float leftTile[tile][tile];
  __shared__ float rightTile[tile][tile];
  // NOLINTEND(modernize-avoid-c-arrays)
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < side; start += tile) {
    leftTile[y][x] = left[row * side + start + x];
    rightTile[y][x] = right[(start + y) * side + column];
    __syncthreads();
    for (int step = 0; step < tile; ++step)
      sum += leftTile[y][step] * rightTile[step][x];
    __syncthreads();
  }
  product[row * side + column] = sum;
}

__global__ void stencil(const float *old, float *next, int side) {
  const int x = blockIdx.x * tile + threadIdx.x;
  const int y = blockIdx.y * tile + threadIdx.y;
  const int at = y * side + x;
  if (x > 0 && y > 0 && x < side - 1 && y < side - 1)
    next[at] = (old[at - 1] + old[at + 1] + old[at - side] + old[at + side]) / 4;
}

__global__ void reduction(const float *values, float *sums, int count) {
  __shared__ float partial[block]; // NOLINT(modernize-avoid-c-arrays)
  const int index = blockIdx.x * block + threadIdx.x;
  partial[threadIdx.x] = index < count ? values[index] : 0;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial[0];
}

/// One step of PageRank: each vertex shares its rank among its neighbours.
__global__ void graph(const int *firstEdges, const int *targets, const float *ranks, float *next,
                      int vertices) {
  const int vertex = blockIdx.x * block + threadIdx.x;
  if (vertex >= vertices)
    return;
  const int first = firstEdges[vertex];
  const int end = firstEdges[vertex + 1];
  const float share = ranks[vertex] / static_cast<float>(end - first);
  for (int edge = first; edge < end; ++edge)
    atomicAdd(&next[targets[edge]], share);
}

int *onGpu(const std::vector<int> &values) {
  int *copy = nullptr;
  cudaMalloc(&copy, values.size() * sizeof(int));
  cudaMemcpy(copy, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  return copy;
}

/// Each vertex has up to 16 edges, which lead anywhere.
std::array<int *, 2> randomGraph(int vertices) {
  std::minstd_rand random(vertices);
  std::vector<int> firstEdges{0};
  std::vector<int> targets;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    for (auto edges = 1 + random() % 16; edges > 0; --edges)
      targets.push_back(static_cast<int>(random() % vertices));
    firstEdges.push_back(static_cast<int>(targets.size()));
  }
  return {onGpu(firstEdges), onGpu(targets)};
}

int main(int, char **argv) {
  const std::string name = argv[1];
  const int launches = std::stoi(argv[2]);
  const int side = std::stoi(argv[3]);
  const int count = name == "tiny" ? 1 : side * side;
  std::array<float *, 3> buffers{};
  for (float *&buffer : buffers)
    if (cudaMalloc(&buffer, count * sizeof(float)) ||
        cudaMemset(buffer, 1 + &buffer - buffers.data(), count * sizeof(float)))
      return 1;
  const std::array<int *, 2> edges = randomGraph(name == "graph" ? count : 1);
  const dim3 tiles(side / tile, side / tile);
  const auto launch = [&] {
    if (name == "tiny")
      tiny<<<1, 1>>>(buffers[0]);
    else if (name == "saxpy")
      saxpy<<<count / block, block>>>(count, 2, buffers[0], buffers[1]);
    else if (name == "stencil")
      stencil<<<tiles, dim3(tile, tile)>>>(buffers[0], buffers[1], side);
    else if (name == "reduction")
      reduction<<<count / block, block>>>(buffers[0], buffers[1], count);
    else if (name == "graph")
      graph<<<count / block, block>>>(edges[0], edges[1], buffers[0], buffers[1], count);
    else
      matmul<<<tiles, dim3(tile, tile)>>>(buffers[0], buffers[1], buffers[2], side);
    return cudaGetLastError();
  };
  // The first launch loads the code.
  if (launch() || cudaDeviceSynchronize())
    return 1;
  const auto start = std::chrono::steady_clock::now();
  for (int made = 0; made < launches; ++made)
    if (launch())
      return 1;
  if (cudaDeviceSynchronize())
    return 1;
  const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
  std::printf("each %f\n", time.count() / launches);
  for (float *buffer : buffers)
    cudaFree(buffer);
  for (int *buffer : edges)
    cudaFree(buffer);
}
