// RUN: %python %S/fixed.py %s %t
// A program that prints with streams, indents by two and opens its braces on new lines.
#include <iostream>

__global__ void k() {}

int main()
{
  for (int i = 0; i < 2; i++) // becomes: for (int i = 0; i < 2; i++) \n {
  k<<<1, 1>>>(); // becomes: k<<<1, 1>>>(); \n if (cudaError_t error = cudaGetLastError()) \n { \n   std::cerr << __FILE__ << ":" << __LINE__ << ": " << cudaGetErrorString(error) << "\n"; \n   return 1; \n } \n }
}
