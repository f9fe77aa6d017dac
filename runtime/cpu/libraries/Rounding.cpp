// The intrinsics for floats: arithmetic and conversions with a rounding mode, and their bits.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>

// It declares again some names of <cmath>, so it comes after that.
#include <cuvet/intrinsics.h>

namespace {

/// The volatile accesses keep the arithmetic between the changes of mode.
template <class Result, int Mode, class... Operands>
Result rounded(auto compute, const volatile Operands &...operands) {
  if (Mode == FE_TONEAREST)
    return compute(operands...);
  const int before = std::fegetround();
  std::fesetround(Mode);
  const volatile Result result = compute(operands...);
  std::fesetround(before);
  return result;
}

/// As PTX's `cvt` does it.
template <class Integer, class Real> Integer saturated(Real whole) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(whole))
    return sizeof(Real) == 8 || sizeof(Integer) == 8 ? Integer{1} << ((8 * sizeof(Integer)) - 1)
                                                     : 0;
  return static_cast<Integer>(std::clamp<long double>(whole, Limits::min(), Limits::max()));
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists of parameters
#define CUVET_MODE(Result, name, mode, parameters, result, ...)                                    \
  Result name parameters {                                                                         \
    return rounded<Result, mode>([] parameters -> Result { return result; }, __VA_ARGS__);         \
  }
#define CUVET_MODES(Result, name, ...)                                                             \
  CUVET_MODE(Result, name##_rn, FE_TONEAREST, __VA_ARGS__)                                         \
  CUVET_MODE(Result, name##_rd, FE_DOWNWARD, __VA_ARGS__)                                          \
  CUVET_MODE(Result, name##_ru, FE_UPWARD, __VA_ARGS__)                                            \
  CUVET_MODE(Result, name##_rz, FE_TOWARDZERO, __VA_ARGS__)
#define CUVET_ARITHMETIC(T, prefix)                                                                \
  CUVET_MODES(T, prefix##add, (T x, T y), x + y, x, y)                                             \
  CUVET_MODES(T, prefix##sub, (T x, T y), x - y, x, y)                                             \
  CUVET_MODES(T, prefix##mul, (T x, T y), (x * y), x, y)                                           \
  CUVET_MODES(T, prefix##div, (T x, T y), x / y, x, y)                                             \
  CUVET_MODES(T, prefix##rcp, (T x), 1 / x, x)                                                     \
  CUVET_MODES(T, prefix##sqrt, (T x), std::sqrt(x), x)
#define CUVET_FUSED(T, name) CUVET_MODES(T, name, (T x, T y, T z), std::fma(x, y, z), x, y, z)
#define CUVET_TO_INTEGER(Integer, name, Real)                                                      \
  Integer name##_rn(Real x) { return saturated<Integer>(std::nearbyint(x)); }                      \
  Integer name##_rd(Real x) { return saturated<Integer>(std::floor(x)); }                          \
  Integer name##_ru(Real x) { return saturated<Integer>(std::ceil(x)); }                           \
  Integer name##_rz(Real x) { return saturated<Integer>(std::trunc(x)); }
#define CUVET_CONVERSIONS(Integer, name)                                                           \
  CUVET_TO_INTEGER(Integer, __float2##name, float)                                                 \
  CUVET_TO_INTEGER(Integer, __double2##name, double)                                               \
  CUVET_MODES(float, __##name##2float, (Integer x), x, x)
// NOLINTEND(bugprone-macro-parentheses)

CUVET_ARITHMETIC(float, __f)
CUVET_ARITHMETIC(double, __d)
CUVET_FUSED(float, __fmaf)
CUVET_FUSED(float, __fmaf_ieee)
CUVET_FUSED(double, __fma)
CUVET_CONVERSIONS(int, int)
CUVET_CONVERSIONS(unsigned, uint)
CUVET_CONVERSIONS(long long, ll)
CUVET_CONVERSIONS(unsigned long long, ull)
CUVET_MODES(float, __double2float, (double x), x, x)
CUVET_MODES(double, __ll2double, (long long x), x, x)
// The compiler's own conversion subtracts, which gives -0 when it rounds down.
CUVET_MODES(double, __ull2double, (unsigned long long x),
            (unsigned(x >> 32U) * 0x1p32) + unsigned(x), x)

double __int2double_rn(int x) { return x; }
double __uint2double_rn(unsigned x) { return x; }
float __frsqrt_rn(float x) { return 1 / std::sqrt(static_cast<long double>(x)); }
float __saturatef(float x) { return x > 0 ? std::min(x, 1.0F) : 0; }

/// A GPU multiplies by the reciprocal, and that of so large a divisor is 0.
float __fdividef(float x, float y) {
  return std::abs(y) > 0x1p126F ? x * std::copysign(0.0F, y) : x / y;
}

int __float_as_int(float x) { return std::bit_cast<int>(x); }
unsigned __float_as_uint(float x) { return std::bit_cast<unsigned>(x); }
float __int_as_float(int x) { return std::bit_cast<float>(x); }
float __uint_as_float(unsigned x) { return std::bit_cast<float>(x); }
long long __double_as_longlong(double x) { return std::bit_cast<long long>(x); }
double __longlong_as_double(long long x) { return std::bit_cast<double>(x); }
int __double2hiint(double x) { return std::bit_cast<int2>(x).y; }
int __double2loint(double x) { return std::bit_cast<int2>(x).x; }
double __hiloint2double(int high, int low) { return std::bit_cast<double>(int2{low, high}); }
