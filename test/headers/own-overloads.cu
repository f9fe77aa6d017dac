// Parses with and without a toolkit: a program's own functions win over cuvet's.
#include <algorithm>
#include <cmath>
#include <complex>
#include <iostream>

namespace library {
using namespace std;
void call(long wide) {
  static_assert(is_same<decltype(max(1, 2)), const int &>::value, "");
  static_assert(is_same<decltype(max<int>(1, wide)), const int &>::value, "");
  cout << max(1, wide) << min({1, 2, 3}) << abs(-1.5) << isnan(1.0) << norm(complex<float>());
}
__device__ float clamp(float x) {
  return max(0.0f, min(x, 1.0f)) + min(threadIdx.x, 1) + abs(x) + sqrt(x);
}
} // namespace library

char max(char a, char b) { return a > b ? a : b; }
template <class A, class B> constexpr A min(A a, B b) { return a < b ? a : b; }
void call() {
  static_assert(sizeof(max(char(1), char(2))) == 1, "");
  static_assert(min(short(1), 2L) == 1, "");
}
