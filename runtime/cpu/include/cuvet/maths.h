// What CUDA adds to the C library's maths.
#ifndef CUVET_MATHS_H
#define CUVET_MATHS_H

#include "qualifiers.h"
#include "special_functions.h"

// The pack makes these less specialised than std::min and than a program's own templates.
template <int = 0, class... T, class = std::enable_if_t<sizeof...(T) == 2>,
          class Result = decltype((+T() + ...)),
          class = std::enable_if_t<std::is_arithmetic_v<Result>>>
inline Result min(T... operands) {
  return [](Result a, Result b) { return b < a || a != a ? b : a; }(operands...);
}
template <int = 0, class... T, class = std::enable_if_t<sizeof...(T) == 2>,
          class Result = decltype((+T() + ...)),
          class = std::enable_if_t<std::is_arithmetic_v<Result>>>
inline Result max(T... operands) {
  return [](Result a, Result b) { return a < b || a != a ? b : a; }(operands...);
}

// These are templates so that a program's own definition wins, and so does a newer glibc's.
#define CUVET_FUNCTION(Result, name, parameters, ...)                                              \
  template <int = 0> CUVET_INLINE Result name parameters { return __VA_ARGS__; }
#define CUVET_EXTREMES(T, prefix)                                                                  \
  CUVET_FUNCTION(T, prefix##min, (T a, T b), b < a ? b : a)                                        \
  CUVET_FUNCTION(T, prefix##max, (T a, T b), a < b ? b : a)
CUVET_EXTREMES(unsigned, u)
CUVET_EXTREMES(long long, ll)
CUVET_EXTREMES(unsigned long long, ull)

// The last takes only floats, so that an integer is taken for a double.
#define CUVET_SPECIAL(name)                                                                        \
  CUVET_FUNCTION(float, name##f, (float x), __cuvet::name(x))                                      \
  CUVET_FUNCTION(double, name, (double x), __cuvet::name(x))                                       \
  template <class T, class = std::enable_if_t<std::is_same_v<T, float>>>                           \
  CUVET_INLINE T name(T x) {                                                                       \
    return __cuvet::name(x);                                                                       \
  }
CUVET_SPECIAL(cospi)
CUVET_SPECIAL(cyl_bessel_i0)
CUVET_SPECIAL(cyl_bessel_i1)
CUVET_SPECIAL(erfcinv)
CUVET_SPECIAL(erfcx)
CUVET_SPECIAL(erfinv)
CUVET_SPECIAL(normcdf)
CUVET_SPECIAL(normcdfinv)
CUVET_SPECIAL(rcbrt)
CUVET_SPECIAL(rsqrt)
CUVET_SPECIAL(sinpi)

namespace __cuvet {
template <class T> CUVET_INLINE double length(int count, const T *parts) {
  double result = 0;
  for (int index = 0; index < count; ++index)
    result = __builtin_hypot(result, parts[index]);
  return result;
}
} // namespace __cuvet

#define CUVET_PRECISION(T, f)                                                                      \
  CUVET_FUNCTION(T, rhypot##f, (T x, T y), 1 / __cuvet::length(x, y, 0, 0))                        \
  CUVET_FUNCTION(T, norm3d##f, (T x, T y, T z), __cuvet::length(x, y, z, 0))                       \
  CUVET_FUNCTION(T, rnorm3d##f, (T x, T y, T z), 1 / __cuvet::length(x, y, z, 0))                  \
  CUVET_FUNCTION(T, norm4d##f, (T x, T y, T z, T w), __cuvet::length(x, y, z, w))                  \
  CUVET_FUNCTION(T, rnorm4d##f, (T x, T y, T z, T w), 1 / __cuvet::length(x, y, z, w))             \
  CUVET_FUNCTION(T, norm##f, (int count, const T *parts), __cuvet::length(count, parts))           \
  CUVET_FUNCTION(T, rnorm##f, (int count, const T *parts), 1 / __cuvet::length(count, parts))      \
  CUVET_FUNCTION(void, sincospi##f, (T x, T * sine, T * cosine),                                   \
                 void((*sine = __cuvet::sinpi(x), *cosine = __cuvet::cospi(x))))
CUVET_PRECISION(float, f)
CUVET_PRECISION(double, )
CUVET_FUNCTION(void, sincospi, (float x, float *sine, float *cosine), sincospif(x, sine, cosine))
CUVET_FUNCTION(void, sincos, (float x, float *sine, float *cosine), sincosf(x, sine, cosine))
CUVET_FUNCTION(float, fdividef, (float x, float y), x / y)
CUVET_FUNCTION(double, fdivide, (double x, double y), x / y)
#undef CUVET_FUNCTION
#undef CUVET_EXTREMES
#undef CUVET_SPECIAL
#undef CUVET_PRECISION

// glibc declares these names, and does not define them.
#define CUVET_FAST(name)                                                                           \
  CUVET_INLINE float __##name(float x) { return name(x); }
CUVET_FAST(cosf)
CUVET_FAST(exp10f)
CUVET_FAST(expf)
CUVET_FAST(log10f)
CUVET_FAST(log2f)
CUVET_FAST(logf)
CUVET_FAST(sinf)
CUVET_FAST(tanf)
CUVET_FAST(tanhf)
#undef CUVET_FAST
// As on a GPU, a negative base gives no number.
CUVET_INLINE float __powf(float x, float y) { return exp2(y * log2((double)x)); }
CUVET_INLINE void __sincosf(float x, float *sine, float *cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}

#endif
