"""Times the CPU device: a small program from source to report, beside nvcc's build of it; and a
tiled matmul with every access checked, beside the same products in plain C++."""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SMALL = ROOT / "test/corpus/001-malloc-arrays-to-kernel/fixed.cu"
MATMUL = """
constexpr int n = 512, tile = 16;
#ifdef __CUDACC__
__global__ void multiply(const float *a, const float *b, float *c) {
  __shared__ float left[tile][tile], right[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; k++) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}
#endif
float host[n * n], product[n * n];
int main() {
  for (float &value : host) value = 1;
#ifdef __CUDACC__
  float *a, *b, *c;
  for (float **matrix : {&a, &b, &c})
    if (cudaMalloc(matrix, sizeof host) ||
        cudaMemcpy(*matrix, host, sizeof host, cudaMemcpyDefault))
      return 1;
  multiply<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c);
  if (cudaGetLastError() || cudaMemcpy(product, c, sizeof host, cudaMemcpyDefault)) return 1;
  if (cudaFree(a) || cudaFree(b) || cudaFree(c)) return 1;
#else
  for (int i = 0; i < n * n; i++)
    for (int k = 0; k < n; k++) product[i] += host[i / n * n + k] * host[k * n + i % n];
#endif
  return product[n * n - 1] != n;
}
"""


def seconds(*command: object) -> float:
    """The processor time of a command that must succeed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([str(word) for word in command], capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuvet", default=str(ROOT / "build/bin/cuvet"))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    def median(*command: object) -> float:
        return statistics.median(seconds(*command) for _ in range(options.rounds))

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        ours = median(options.cuvet, "confirm", "--device", "cpu", SMALL)
        peer = median("nvcc", SMALL, "-o", f"{scratch}/small")
        print(
            f"a small program: {ours:.2f} s to check, build and run; nvcc builds it in {peer:.2f} s"
        )

        source = Path(scratch, "matmul.cu")
        source.write_text("#include <initializer_list>\n" + MATMUL)
        seconds(options.cuvet, "nvcc", "--device", "cpu", source, "-o", f"{scratch}/checked")
        seconds("g++", "-O1", "-x", "c++", source, "-o", f"{scratch}/plain")
        ours = median(options.cuvet, "run", "--device", "cpu", f"{scratch}/checked")
        peer = median(f"{scratch}/plain")
        print(f"a tiled matmul: {ours:.2f} s, {ours / peer:.0f} times plain C++'s {peer:.2f} s")


if __name__ == "__main__":
    main()
