// workloads NAME LAUNCHES SIDE: repeats a kernel on SIDE x SIDE elements, and prints the
// microseconds that each launch took.
#include <array>
#include <chrono>
#include <cstdio>
#include <string>

constexpr int tile = 16;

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
  const auto launch = [&] {
    if (name == "tiny")
      tiny<<<1, 1>>>(buffers[0]);
    else if (name == "saxpy")
      saxpy<<<count / 256, 256>>>(count, 2, buffers[0], buffers[1]);
    else
      matmul<<<dim3(side / tile, side / tile), dim3(tile, tile)>>>(buffers[0], buffers[1],
                                                                   buffers[2], side);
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
}
