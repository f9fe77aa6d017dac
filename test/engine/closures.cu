// RUN: %expect %s %{terse}
// A closure that owns something has a destructor and a copy constructor of its own.
#include <string>

__global__ void idle() {}

int main() {
  const int threads = 2048;
  int blocks = 1;
  std::string name = "idle";
  auto launch = [blocks, name] {
    idle<<<blocks, threads>>>(); // expect: launch-config
    return cudaGetLastError();
  };
  auto copy = launch;
  return copy();
}
