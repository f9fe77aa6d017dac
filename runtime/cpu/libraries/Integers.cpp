// The intrinsics for integers: their bits, wide products, and several that are packed in a word.
#include "runtime/cpu/hooks/Hooks.h"

#include <cuvet/intrinsics.h>

#include <array>
#include <bit>
#include <limits>

namespace {

using namespace cuvet::runtime;
using std::int16_t, std::int32_t, std::int64_t, std::int8_t;
using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

uint64_t joined(unsigned low, unsigned high) { return uint64_t{high} << 32U | low; }

template <class Part> using Parts = std::array<Part, 4 / sizeof(Part)>;
template <class Part> Parts<Part> partsOf(auto word) { return std::bit_cast<Parts<Part>>(word); }

/// Applies a function to the parts of three words, and keeps the low bits of each result.
template <class Part> unsigned eachPart(auto compute, unsigned a, unsigned b = 0, unsigned c = 0) {
  Parts<Part> result{};
  for (std::size_t index = 0; index < result.size(); ++index)
    result[index] =
        compute(partsOf<Part>(a)[index], partsOf<Part>(b)[index], partsOf<Part>(c)[index]);
  return std::bit_cast<unsigned>(result);
}

template <class Part> Part clamped(int64_t value) {
  return std::clamp<int64_t>(value, std::numeric_limits<Part>::min(),
                             std::numeric_limits<Part>::max());
}

template <class Part> unsigned sumOf(unsigned word) {
  unsigned sum = 0;
  for (const Part part : partsOf<Part>(word))
    sum += part;
  return sum;
}

template <class Left, class Right> unsigned dot(auto a, auto b, unsigned sum, unsigned skipped) {
  for (const Left part : partsOf<Left>(a))
    sum += part * partsOf<Right>(b)[skipped++];
  return sum;
}

void store(bool *flag, bool value, Address code) {
  cpu::touch(flag, 1, code, Touch::Kind::Write);
  *flag = value;
}

} // namespace

unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }
int __clz(int x) { return std::countl_zero<uint32_t>(x); }
int __clzll(long long x) { return std::countl_zero<uint64_t>(x); }
int __ffs(int x) { return __builtin_ffs(x); }
int __ffsll(long long x) { return __builtin_ffsll(x); }
int __popc(unsigned x) { return std::popcount(x); }
int __popcll(unsigned long long x) { return std::popcount(x); }

unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  Parts<uint8_t> result{};
  for (uint8_t &byte : result) {
    byte = joined(low, high) >> (selector % 8 * 8);
    selector /= 16;
  }
  return std::bit_cast<unsigned>(result);
}

unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0)
    return base < 32 && (mask >> base & 1U) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (; base < 32; base += step)
    if ((mask >> base & 1U) != 0) {
      offset -= step;
      if (offset == 0)
        return base;
    }
  return ~0U;
}

unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return joined(low, high) << std::min(shift, 32U) >> 32U;
}
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return joined(low, high) >> std::min(shift, 32U);
}
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_lc(low, high, shift % 32);
}
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return __funnelshift_rc(low, high, shift % 32);
}

int __hadd(int x, int y) { return (int64_t{x} + y) >> 1; }
int __rhadd(int x, int y) { return (int64_t{x} + y + 1) >> 1; }
unsigned __uhadd(unsigned x, unsigned y) { return (int64_t{x} + y) >> 1; }
unsigned __urhadd(unsigned x, unsigned y) { return (int64_t{x} + y + 1) >> 1; }
int __mul24(int x, int y) { return int64_t{x << 8 >> 8} * (y << 8 >> 8); }
unsigned __umul24(unsigned x, unsigned y) { return (x << 8 >> 8) * (y << 8 >> 8); }
int __mulhi(int x, int y) { return int64_t{x} * y >> 32; }
unsigned __umulhi(unsigned x, unsigned y) { return uint64_t{x} * y >> 32; }
long long __mul64hi(long long x, long long y) { return __int128_t{x} * y >> 64; }
unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return __uint128_t{x} * y >> 64;
}
unsigned __sad(int x, int y, unsigned sum) { return std::abs(int64_t{x} - y) + sum; }
unsigned __usad(unsigned x, unsigned y, unsigned sum) { return std::abs(int64_t{x} - y) + sum; }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and whole expressions
#define CUVET_DOT_PRODUCT(name, bits, Left, skipped)                                               \
  int name(int a, int b, int sum) { return dot<int##bits##_t, int8_t>(a, b, sum, skipped); }       \
  int name(Left a, char4 b, int sum) { return dot<int##bits##_t, int8_t>(a, b, sum, skipped); }    \
  unsigned name(unsigned a, unsigned b, unsigned sum) {                                            \
    return dot<uint##bits##_t, uint8_t>(a, b, sum, skipped);                                       \
  }                                                                                                \
  unsigned name(u##Left a, uchar4 b, unsigned sum) {                                               \
    return dot<uint##bits##_t, uint8_t>(a, b, sum, skipped);                                       \
  }
CUVET_DOT_PRODUCT(__dp2a_hi, 16, short2, 2)
CUVET_DOT_PRODUCT(__dp2a_lo, 16, short2, 0)
CUVET_DOT_PRODUCT(__dp4a, 8, char4, 0)

// `result` is in terms of the parts a, b and c, whose type is T.
#define CUVET_EACH(Part, result, ...)                                                              \
  eachPart<Part>([]<class T>(T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { return result; },  \
                 __VA_ARGS__)
#define CUVET_UNARY(name, result)                                                                  \
  unsigned name##2(unsigned x) { return CUVET_EACH(int16_t, result, x); }                          \
  unsigned name##4(unsigned x) { return CUVET_EACH(int8_t, result, x); }
#define CUVET_BINARY(name, kind, result)                                                           \
  unsigned name##2(unsigned x, unsigned y) { return CUVET_EACH(kind##16_t, result, x, y); }        \
  unsigned name##4(unsigned x, unsigned y) { return CUVET_EACH(kind##8_t, result, x, y); }
#define CUVET_SIGNS(name, result)                                                                  \
  CUVET_BINARY(name##s, int, result) CUVET_BINARY(name##u, uint, result)
#define CUVET_COMPARISON(name, holds)                                                              \
  CUVET_SIGNS(__vcmp##name, (holds ? -1 : 0)) CUVET_SIGNS(__vset##name, (holds))
CUVET_UNARY(__vabs, std::abs(a))
CUVET_UNARY(__vabsss, clamped<T>(std::abs(a)))
CUVET_UNARY(__vneg, -a)
CUVET_UNARY(__vnegss, clamped<T>(-a))
CUVET_BINARY(__vadd, uint, a + b)
CUVET_BINARY(__vaddss, int, clamped<T>(a + b))
CUVET_BINARY(__vaddus, uint, clamped<T>(a + b))
CUVET_BINARY(__vsub, uint, a - b)
CUVET_BINARY(__vsubss, int, clamped<T>(a - b))
CUVET_BINARY(__vsubus, uint, clamped<T>(a - b))
CUVET_BINARY(__vhaddu, uint, (a + b) / 2)
CUVET_BINARY(__vcmpeq, uint, a == b ? -1 : 0)
CUVET_BINARY(__vcmpne, uint, a != b ? -1 : 0)
CUVET_BINARY(__vseteq, uint, a == b)
CUVET_BINARY(__vsetne, uint, a != b)
CUVET_SIGNS(__vabsdiff, std::abs(a - b))
CUVET_SIGNS(__vavg, (a + b + (a + b < 0 ? -1 : 1)) / 2)
CUVET_SIGNS(__vmax, std::max(a, b))
CUVET_SIGNS(__vmin, std::min(a, b))
CUVET_COMPARISON(ge, a >= b)
CUVET_COMPARISON(gt, a > b)
CUVET_COMPARISON(le, a <= b)
CUVET_COMPARISON(lt, a < b)

unsigned __vsads2(unsigned x, unsigned y) { return sumOf<uint16_t>(__vabsdiffs2(x, y)); }
unsigned __vsads4(unsigned x, unsigned y) { return sumOf<uint8_t>(__vabsdiffs4(x, y)); }
unsigned __vsadu2(unsigned x, unsigned y) { return sumOf<uint16_t>(__vabsdiffu2(x, y)); }
unsigned __vsadu4(unsigned x, unsigned y) { return sumOf<uint8_t>(__vabsdiffu4(x, y)); }

#define CUVET_FUSED(Word, Part, name, type, least)                                                 \
  Word __vi##name##3_##type(Word x, Word y, Word z) {                                              \
    return CUVET_EACH(Part, std::max<T>(std::name({a, b, c}), least), x, y, z);                    \
  }                                                                                                \
  Word __viadd##name##_##type(Word x, Word y, Word z) {                                            \
    return CUVET_EACH(Part, std::max<T>(std::name<T>(int64_t{a} + b, c), least), x, y, z);         \
  }
#define CUVET_CLAMPED(Word, Part, name, type)                                                      \
  CUVET_FUSED(Word, Part, name, type##_relu, 0)                                                    \
  Word __vi##name##_##type##_relu(Word x, Word y) { return __vi##name##3_##type##_relu(x, y, y); }
#define CUVET_WHOLE(Word, name, type)                                                              \
  CUVET_FUSED(Word, Word, name, type, std::numeric_limits<T>::min())                               \
  Word __vib##name##_##type(Word x, Word y, bool *isFirst) {                                       \
    store(isFirst, std::name(x, y) == x, CUVET_CALLER);                                            \
    return std::name(x, y);                                                                        \
  }
#define CUVET_HALVES(Part, name, type)                                                             \
  CUVET_FUSED(unsigned, Part, name, type, std::numeric_limits<T>::min())                           \
  unsigned __vib##name##_##type(unsigned x, unsigned y, bool *isHighFirst, bool *isLowFirst) {     \
    const unsigned result = __vi##name##3_##type(x, y, y);                                         \
    store(isHighFirst, partsOf<Part>(result ^ x)[1] == 0, CUVET_CALLER);                           \
    store(isLowFirst, partsOf<Part>(result ^ x)[0] == 0, CUVET_CALLER);                            \
    return result;                                                                                 \
  }
#define CUVET_EXTREME(name)                                                                        \
  CUVET_CLAMPED(int, int32_t, name, s32)                                                           \
  CUVET_CLAMPED(unsigned, int16_t, name, s16x2)                                                    \
  CUVET_WHOLE(int, name, s32)                                                                      \
  CUVET_WHOLE(unsigned, name, u32)                                                                 \
  CUVET_HALVES(int16_t, name, s16x2)                                                               \
  CUVET_HALVES(uint16_t, name, u16x2)
CUVET_EXTREME(min)
CUVET_EXTREME(max)
// NOLINTEND(bugprone-macro-parentheses)
