// thrust::complex: the standard's arithmetic, with Thrust's alignment and its mixing of types.
#ifndef CUVET_THRUST_COMPLEX_H
#define CUVET_THRUST_COMPLEX_H

#include "../cuda_runtime.h"

#include <complex>

namespace thrust {

template <class T> class alignas(2 * sizeof(T)) complex {
public:
  typedef T value_type;

  complex() = default;
  complex(const T &real, const T &imaginary = T()) : __re(real), __im(imaginary) {}
  template <class U> complex(const complex<U> &other) : complex(other.real(), other.imag()) {}
  template <class U> complex(const std::complex<U> &other) : complex(other.real(), other.imag()) {}
  operator std::complex<T>() const { return {__re, __im}; }

  T real() const { return __re; }
  T imag() const { return __im; }
  void real(T value) { __re = value; }
  void imag(T value) { __im = value; }
  template <class U> complex &operator+=(const U &other) { return *this = *this + other; }
  template <class U> complex &operator-=(const U &other) { return *this = *this - other; }
  template <class U> complex &operator*=(const U &other) { return *this = *this * other; }
  template <class U> complex &operator/=(const U &other) { return *this = *this / other; }

private:
  T __re, __im;
};

template <class T, class U>
using __Common =
    std::enable_if_t<std::is_arithmetic_v<T> && std::is_arithmetic_v<U>, std::common_type_t<T, U>>;

template <class C, class T> C __standard(const T &real) { return real; }
template <class C, class T> std::complex<C> __standard(const complex<T> &z) {
  return {C(z.real()), C(z.imag())};
}

// The operands are `a` and `b`, as complex or real numbers of one type, which is C.
#define CUVET_MIXED(Result, name, X, Y, result)                                                    \
  template <class T, class U, class C = __Common<T, U>> Result name(const X &x, const Y &y) {      \
    const auto a = __standard<C>(x);                                                               \
    const auto b = __standard<C>(y);                                                               \
    return result;                                                                                 \
  }
#define CUVET_BINARY(Result, name, result)                                                         \
  CUVET_MIXED(Result, name, complex<T>, complex<U>, result)                                        \
  CUVET_MIXED(Result, name, complex<T>, U, result)                                                 \
  CUVET_MIXED(Result, name, T, complex<U>, result)
CUVET_BINARY(complex<C>, operator+, a + b)
CUVET_BINARY(complex<C>, operator-, a - b)
CUVET_BINARY(complex<C>, operator*, (a * b))
CUVET_BINARY(complex<C>, operator/, a / b)
CUVET_BINARY(complex<C>, pow, std::pow(a, b))
CUVET_BINARY(bool, operator==, a == b)
CUVET_BINARY(bool, operator!=, a != b)
#undef CUVET_BINARY
#undef CUVET_MIXED

#define CUVET_UNARY(Result, name)                                                                  \
  template <class T> Result name(const complex<T> &z) { return std::name(__standard<T>(z)); }
CUVET_UNARY(T, abs)
CUVET_UNARY(T, arg)
CUVET_UNARY(T, imag)
CUVET_UNARY(T, norm)
CUVET_UNARY(T, real)
CUVET_UNARY(complex<T>, operator+)
CUVET_UNARY(complex<T>, operator-)
CUVET_UNARY(complex<T>, acos)
CUVET_UNARY(complex<T>, acosh)
CUVET_UNARY(complex<T>, asin)
CUVET_UNARY(complex<T>, asinh)
CUVET_UNARY(complex<T>, atan)
CUVET_UNARY(complex<T>, atanh)
CUVET_UNARY(complex<T>, conj)
CUVET_UNARY(complex<T>, cos)
CUVET_UNARY(complex<T>, cosh)
CUVET_UNARY(complex<T>, exp)
CUVET_UNARY(complex<T>, log)
CUVET_UNARY(complex<T>, log10)
CUVET_UNARY(complex<T>, proj)
CUVET_UNARY(complex<T>, sin)
CUVET_UNARY(complex<T>, sinh)
CUVET_UNARY(complex<T>, sqrt)
CUVET_UNARY(complex<T>, tan)
CUVET_UNARY(complex<T>, tanh)
#undef CUVET_UNARY

template <class T, class U = T, class C = __Common<T, U>>
complex<C> polar(const T &radius, const U &angle = U()) {
  return {radius * std::cos(C(angle)), radius * std::sin(C(angle))};
}
template <class T> std::ostream &operator<<(std::ostream &stream, const complex<T> &z) {
  return stream << __standard<T>(z);
}

} // namespace thrust

#endif
