// The arithmetic of half or bfloat16, for float16_format.h. The work is done in double, which is so
// much wider that rounding twice does no harm. Shuffles and atomics are the templates that serve
// every type.

#include "narrow_floats.h"

#define CUVET_WIDE(value) double(__cuvet::widened((value).__x, CUVET_FRACTION))
#define CUVET_ROUNDED(value, mode)                                                                 \
  CUVET_RAW { __cuvet::narrowed(value, CUVET_FRACTION, __cuvet::Rounding::mode) }
#define CUVET_NEAREST(value) CUVET_ROUNDED(value, _rn)
#define CUVET_WHOLE(T, value, mode)                                                                \
  (T) __cuvet::integerOf(CUVET_WIDE(value), __cuvet::Rounding::mode, sizeof(T), (T) - 1 < 0)
#define CUVET_CONVERTS(T)                                                                          \
  CUVET_INLINE CUVET_ONE(T value) : CUVET_ONE(CUVET_NEAREST(__cuvet::stickyOf(value))) {}          \
  CUVET_INLINE operator T() const { return CUVET_WHOLE(T, *this, _rz); }

// Assignment from a number goes through these constructors.
struct __align__(2) CUVET_ONE {
  CUVET_ONE() = default;
  CUVET_INLINE constexpr CUVET_ONE(CUVET_RAW raw) : __x(raw.x) {}
  CUVET_INLINE operator CUVET_RAW() const { return {__x}; }
#ifndef CUVET_NO_CONVERSIONS
  CUVET_INLINE CUVET_ONE(float value) : CUVET_ONE(CUVET_NEAREST(value)) {}
  CUVET_INLINE CUVET_ONE(double value) : CUVET_ONE(CUVET_NEAREST(value)) {}
  CUVET_INLINE operator float() const { return CUVET_WIDE(*this); }
  CUVET_CONVERTS(short)
  CUVET_CONVERTS(unsigned short)
  CUVET_CONVERTS(int)
  CUVET_CONVERTS(unsigned)
  CUVET_CONVERTS(long)
  CUVET_CONVERTS(unsigned long)
  CUVET_CONVERTS(long long)
  CUVET_CONVERTS(unsigned long long)
  CUVET_INLINE operator bool() const { return __x & 0x7fff; }
  CUVET_INLINE operator char() const { return CUVET_WHOLE(char, *this, _rz); }
  CUVET_INLINE operator signed char() const { return CUVET_WHOLE(signed char, *this, _rz); }
  CUVET_INLINE operator unsigned char() const { return CUVET_WHOLE(unsigned char, *this, _rz); }
#endif

  unsigned short __x;
};

struct __align__(4) CUVET_TWO {
  CUVET_ONE x, y;

  CUVET_TWO() = default;
  CUVET_INLINE constexpr CUVET_TWO(const CUVET_ONE &low, const CUVET_ONE &high) : x(low), y(high) {}
  CUVET_INLINE CUVET_TWO(const CUVET_RAW2 &raw) : x(CUVET_RAW{raw.x}), y(CUVET_RAW{raw.y}) {}
  CUVET_INLINE operator CUVET_RAW2() const { return {x.__x, y.__x}; }
};

// Each `result` is in terms of the doubles a and b.
#define CUVET_UNARY(one, two, result)                                                              \
  inline CUVET_ONE one(CUVET_ONE x) {                                                              \
    const double a = CUVET_WIDE(x);                                                                \
    return CUVET_NEAREST(result);                                                                  \
  }                                                                                                \
  inline CUVET_TWO two(CUVET_TWO x) { return {one(x.x), one(x.y)}; }
#define CUVET_BINARY(one, two, result)                                                             \
  inline CUVET_ONE one(CUVET_ONE x, CUVET_ONE y) {                                                 \
    const double a = CUVET_WIDE(x), b = CUVET_WIDE(y);                                             \
    return CUVET_NEAREST(result);                                                                  \
  }                                                                                                \
  inline CUVET_TWO two(CUVET_TWO x, CUVET_TWO y) { return {one(x.x, y.x), one(x.y, y.y)}; }
#define CUVET_FUSED(suffix, limit)                                                                 \
  inline CUVET_ONE __hfma##suffix(CUVET_ONE x, CUVET_ONE y, CUVET_ONE z) {                         \
    return CUVET_NEAREST(limit(__cuvet::stickySum(CUVET_WIDE(x) * CUVET_WIDE(y), CUVET_WIDE(z)))); \
  }                                                                                                \
  inline CUVET_TWO __hfma2##suffix(CUVET_TWO x, CUVET_TWO y, CUVET_TWO z) {                        \
    return {__hfma##suffix(x.x, y.x, z.x), __hfma##suffix(x.y, y.y, z.y)};                         \
  }
#define CUVET_ARITHMETIC(name, result)                                                             \
  CUVET_BINARY(__h##name, __h##name##2, result)                                                    \
  CUVET_BINARY(__h##name##_rn, __h##name##2_rn, result)                                            \
  CUVET_BINARY(__h##name##_sat, __h##name##2_sat, __cuvet::withinUnit(result))
#define CUVET_EXTREME(name, sign)                                                                  \
  CUVET_BINARY(__h##name, __h##name##2, __cuvet::extremeOf(a, b, sign))                            \
  CUVET_BINARY(__h##name##_nan, __h##name##2_nan,                                                  \
               a != a || b != b ? a + b : __cuvet::extremeOf(a, b, sign))
#define CUVET_TEST(name, result)                                                                   \
  inline bool __h##name(CUVET_ONE x, CUVET_ONE y) {                                                \
    const double a = CUVET_WIDE(x), b = CUVET_WIDE(y);                                             \
    return result;                                                                                 \
  }                                                                                                \
  inline bool __hb##name##2(CUVET_TWO x, CUVET_TWO y) {                                            \
    return __h##name(x.x, y.x) && __h##name(x.y, y.y);                                             \
  }                                                                                                \
  inline unsigned __h##name##2_mask(CUVET_TWO x, CUVET_TWO y) {                                    \
    return __h##name(x.x, y.x) * 0xffffu | __h##name(x.y, y.y) * 0xffff0000u;                      \
  }                                                                                                \
  inline CUVET_TWO __h##name##2(CUVET_TWO x, CUVET_TWO y) {                                        \
    return {CUVET_NEAREST(__h##name(x.x, y.x)), CUVET_NEAREST(__h##name(x.y, y.y))};               \
  }
#define CUVET_COMPARISON(name, result)                                                             \
  CUVET_TEST(name, result) CUVET_TEST(name##u, a != a || b != b || (result))
#define CUVET_MATHS(name) CUVET_UNARY(h##name, h2##name, __builtin_##name(a))
CUVET_ARITHMETIC(add, a + b)
CUVET_ARITHMETIC(sub, a - b)
CUVET_ARITHMETIC(mul, (a * b))
CUVET_BINARY(__hdiv, __h2div, a / b)
CUVET_EXTREME(max, 1)
CUVET_EXTREME(min, -1)
CUVET_FUSED(, )
CUVET_FUSED(_relu, __cuvet::rectified)
CUVET_FUSED(_sat, __cuvet::withinUnit)
CUVET_COMPARISON(eq, a == b)
CUVET_COMPARISON(ne, a < b || b < a)
CUVET_COMPARISON(lt, a < b)
CUVET_COMPARISON(le, a <= b)
CUVET_COMPARISON(gt, a > b)
CUVET_COMPARISON(ge, a >= b)
CUVET_MATHS(ceil)
CUVET_MATHS(cos)
CUVET_MATHS(exp)
CUVET_MATHS(exp10)
CUVET_MATHS(exp2)
CUVET_MATHS(floor)
CUVET_MATHS(log)
CUVET_MATHS(log10)
CUVET_MATHS(log2)
CUVET_MATHS(rint)
CUVET_MATHS(sin)
CUVET_MATHS(sqrt)
CUVET_MATHS(tanh)
CUVET_MATHS(trunc)
CUVET_UNARY(htanh_approx, h2tanh_approx, __builtin_tanh(a))
CUVET_UNARY(hrcp, h2rcp, 1 / a)
CUVET_UNARY(hrsqrt, h2rsqrt, 1 / __builtin_sqrt(a))
CUVET_UNARY(__habs, __habs2, __builtin_fabs(a))
CUVET_UNARY(__hneg, __hneg2, -a)

inline int __hisinf(CUVET_ONE x) { return __builtin_isinf_sign(CUVET_WIDE(x)); }
inline bool __hisnan(CUVET_ONE x) { return __hneu(x, x); }
inline CUVET_TWO __hisnan2(CUVET_TWO x) { return __hneu2(x, x); }
inline CUVET_TWO __hcmadd(CUVET_TWO x, CUVET_TWO y, CUVET_TWO z) {
  return {__hfma(__hneg(x.y), y.y, __hfma(x.x, y.x, z.x)), __hfma(x.y, y.x, __hfma(x.x, y.y, z.y))};
}

#define CUVET_INTEGER(T, name, mode)                                                               \
  inline CUVET_ONE CUVET_NAME(__##name##2, mode)(T x) {                                            \
    return CUVET_ROUNDED(__cuvet::stickyOf(x), mode);                                              \
  }                                                                                                \
  inline T CUVET_NAME(__, 2##name##mode)(CUVET_ONE x) { return CUVET_WHOLE(T, x, mode); }
#define CUVET_MODE(mode)                                                                           \
  inline CUVET_ONE CUVET_NAME(__float2, mode)(float x) { return CUVET_ROUNDED(x, mode); }          \
  CUVET_INTEGER(short, short, mode)                                                                \
  CUVET_INTEGER(unsigned short, ushort, mode)                                                      \
  CUVET_INTEGER(int, int, mode)                                                                    \
  CUVET_INTEGER(unsigned, uint, mode)                                                              \
  CUVET_INTEGER(long long, ll, mode)                                                               \
  CUVET_INTEGER(unsigned long long, ull, mode)
CUVET_MODE(_rd)
CUVET_MODE(_rn)
CUVET_MODE(_ru)
CUVET_MODE(_rz)

#define CUVET_FUNCTION(Result, name, parameters, ...)                                              \
  CUVET_INLINE Result name parameters { return __VA_ARGS__; }
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__float2, ), (float x), CUVET_NEAREST(x))
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__double2, ), (double x), CUVET_NEAREST(x))
CUVET_FUNCTION(float, CUVET_NAME(__, 2float), (CUVET_ONE x), CUVET_WIDE(x))
CUVET_FUNCTION(signed char, CUVET_NAME(__, 2char_rz), (CUVET_ONE x),
               CUVET_WHOLE(signed char, x, _rz))
CUVET_FUNCTION(unsigned char, CUVET_NAME(__, 2uchar_rz), (CUVET_ONE x),
               CUVET_WHOLE(unsigned char, x, _rz))
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__short_as_, ), (short x), CUVET_RAW{(unsigned short)x})
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__ushort_as_, ), (unsigned short x), CUVET_RAW{x})
CUVET_FUNCTION(short, CUVET_NAME(__, _as_short), (CUVET_ONE x), x.__x)
CUVET_FUNCTION(unsigned short, CUVET_NAME(__, _as_ushort), (CUVET_ONE x), x.__x)
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(make_, 2), (CUVET_ONE x, CUVET_ONE y), {x, y})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__halves2, 2), (CUVET_ONE x, CUVET_ONE y), {x, y})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__floats2, 2_rn), (float x, float y),
               {CUVET_NEAREST(x), CUVET_NEAREST(y)})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__float2, 2_rn), (float x),
               {CUVET_NEAREST(x), CUVET_NEAREST(x)})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__float22, 2_rn), (float2 x),
               {CUVET_NEAREST(x.x), CUVET_NEAREST(x.y)})
CUVET_FUNCTION(float, __low2float, (CUVET_TWO x), CUVET_WIDE(x.x))
CUVET_FUNCTION(float, __high2float, (CUVET_TWO x), CUVET_WIDE(x.y))
CUVET_FUNCTION(float2, CUVET_NAME(__, 22float2), (CUVET_TWO x), {__low2float(x), __high2float(x)})
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__low2, ), (CUVET_TWO x), x.x)
CUVET_FUNCTION(CUVET_ONE, CUVET_NAME(__high2, ), (CUVET_TWO x), x.y)
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__low2, 2), (CUVET_TWO x), {x.x, x.x})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__high2, 2), (CUVET_TWO x), {x.y, x.y})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__lows2, 2), (CUVET_TWO x, CUVET_TWO y), {x.x, y.x})
CUVET_FUNCTION(CUVET_TWO, CUVET_NAME(__highs2, 2), (CUVET_TWO x, CUVET_TWO y), {x.y, y.y})
CUVET_FUNCTION(CUVET_TWO, __lowhigh2highlow, (CUVET_TWO x), {x.y, x.x})

#define CUVET_OPERATOR(T, sign, assignment, function)                                              \
  CUVET_FUNCTION(T, operator sign, (const T &x, const T &y), function(x, y))                       \
  CUVET_FUNCTION(T &, operator assignment, (T & x, const T &y), x = function(x, y))
#define CUVET_STEP(T, step, assignment, ...)                                                       \
  CUVET_FUNCTION(T &, operator step, (T & x), x assignment T{__VA_ARGS__})                         \
  CUVET_INLINE T operator step(T &x, int) {                                                        \
    const T old = x;                                                                               \
    return step x, old;                                                                            \
  }
// `all` starts the name of a comparison, `n` ends most names, and the rest are the parts of a 1.
#define CUVET_OPERATORS(T, all, n, ...)                                                            \
  CUVET_OPERATOR(T, +, +=, __hadd##n)                                                              \
  CUVET_OPERATOR(T, -, -=, __hsub##n)                                                              \
  CUVET_OPERATOR(T, *, *=, __hmul##n)                                                              \
  CUVET_OPERATOR(T, /, /=, __h##n##div)                                                            \
  CUVET_STEP(T, ++, +=, __VA_ARGS__)                                                               \
  CUVET_STEP(T, --, -=, __VA_ARGS__)                                                               \
  CUVET_FUNCTION(T, operator+, (const T &x), x)                                                    \
  CUVET_FUNCTION(T, operator-, (const T &x), __hneg##n(x))                                         \
  CUVET_FUNCTION(bool, operator==, (const T &x, const T &y), all##eq##n(x, y))                     \
  CUVET_FUNCTION(bool, operator!=, (const T &x, const T &y), all##neu##n(x, y))                    \
  CUVET_FUNCTION(bool, operator<, (const T &x, const T &y), all##lt##n(x, y))                      \
  CUVET_FUNCTION(bool, operator<=, (const T &x, const T &y), all##le##n(x, y))                     \
  CUVET_FUNCTION(bool, operator>, (const T &x, const T &y), all##gt##n(x, y))                      \
  CUVET_FUNCTION(bool, operator>=, (const T &x, const T &y), all##ge##n(x, y))
#ifndef CUVET_NO_OPERATORS
CUVET_OPERATORS(CUVET_ONE, __h, , CUVET_NEAREST(1))
#endif
#ifndef CUVET_NO_OPERATORS2
CUVET_OPERATORS(CUVET_TWO, __hb, 2, CUVET_NEAREST(1), CUVET_NEAREST(1))
#endif

#undef CUVET_WIDE
#undef CUVET_ROUNDED
#undef CUVET_NEAREST
#undef CUVET_WHOLE
#undef CUVET_CONVERTS
#undef CUVET_UNARY
#undef CUVET_BINARY
#undef CUVET_FUSED
#undef CUVET_ARITHMETIC
#undef CUVET_EXTREME
#undef CUVET_TEST
#undef CUVET_COMPARISON
#undef CUVET_MATHS
#undef CUVET_INTEGER
#undef CUVET_MODE
#undef CUVET_FUNCTION
#undef CUVET_OPERATOR
#undef CUVET_STEP
#undef CUVET_OPERATORS
