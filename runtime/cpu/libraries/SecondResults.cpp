// The C library's maths functions that store through a pointer. The linker sends the program's
// calls here, so that the store is checked.
#include "runtime/cpu/hooks/Hooks.h"

#include <cmath>

namespace cuvet::runtime::cpu {
namespace {

template <class T> T *stored(T *result, Address code) {
  touch(result, sizeof(T), code, Touch::Kind::Write);
  return result;
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_PRECISION(T, f)                                                                      \
  void __wrap_sincos##f(T x, T *sine, T *cosine) {                                                 \
    sincos##f(x, stored(sine, CUVET_CALLER), stored(cosine, CUVET_CALLER));                        \
  }                                                                                                \
  T __wrap_modf##f(T x, T *whole) { return std::modf(x, stored(whole, CUVET_CALLER)); }            \
  T __wrap_frexp##f(T x, int *exponent) { return std::frexp(x, stored(exponent, CUVET_CALLER)); }  \
  T __wrap_remquo##f(T x, T y, int *quotient) {                                                    \
    return std::remquo(x, y, stored(quotient, CUVET_CALLER));                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {
CUVET_PRECISION(float, f)
CUVET_PRECISION(double, )
}

} // namespace cuvet::runtime::cpu
