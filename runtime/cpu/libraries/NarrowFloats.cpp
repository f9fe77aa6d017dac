// The rounding behind half and bfloat16.
#include <cuvet/narrow_floats.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace __cuvet {
namespace {

constexpr unsigned signBit = 0x8000;
constexpr unsigned canonicalNan = 0x7fff;

int biasOf(int fractionBits) { return (1 << (14 - fractionBits)) - 1; }
unsigned infinityOf(int fractionBits) { return canonicalNan >> fractionBits << fractionBits; }
double powerOfTwo(int exponent) {
  return std::bit_cast<double>(std::int64_t{exponent + 1023} << 52);
}

double wholeOf(double value, Rounding mode) {
  return mode == Rounding::_rn   ? std::nearbyint(value)
         : mode == Rounding::_rd ? std::floor(value)
         : mode == Rounding::_ru ? std::ceil(value)
                                 : std::trunc(value);
}

/// An inexact value is given an odd last bit, so that it is never taken for a tie.
double stickied(double value, long double lost) {
  return lost == 0 || !std::isfinite(value) || std::bit_cast<std::uint64_t>(value) % 2 != 0
             ? value
             : std::nextafter(value, lost > 0 ? HUGE_VAL : -HUGE_VAL);
}

} // namespace

unsigned short narrowed(double value, int fractionBits, Rounding mode) {
  const unsigned sign = std::signbit(value) ? signBit : 0;
  const unsigned infinity = infinityOf(fractionBits);
  if (!std::isfinite(value))
    return std::isnan(value) ? canonicalNan : sign | infinity;
  const int least = 1 - biasOf(fractionBits);
  const int exponent = value == 0 ? least : std::max(std::ilogb(value), least);
  // The leading bit of a normal number, and any carry, add to the exponent.
  const unsigned bits = ((exponent - least) << fractionBits) +
                        std::abs(wholeOf(value * powerOfTwo(fractionBits - exponent), mode));
  const bool mayOverflow = std::abs(wholeOf(std::copysign(0.75, value), mode)) == 1;
  return sign | std::min(bits, mayOverflow ? infinity : infinity - 1);
}

float widened(unsigned short bits, int fractionBits) {
  const unsigned magnitude = bits & canonicalNan;
  const int field = std::max(magnitude >> fractionBits, 1U);
  const float value = magnitude > infinityOf(fractionBits) ? NAN
                      : magnitude == infinityOf(fractionBits)
                          ? HUGE_VAL
                          : (magnitude - ((field - 1) << fractionBits)) *
                                powerOfTwo(field - biasOf(fractionBits) - fractionBits);
  return (bits & signBit) != 0 ? -value : value;
}

unsigned long long integerOf(float value, Rounding mode, int bytes, bool isSigned) {
  if (std::isnan(value))
    return bytes == 8 ? 1ULL << 63U : 0;
  const long double end = powerOfTwo((8 * bytes) - isSigned);
  return static_cast<__int128_t>(
      std::clamp<long double>(wholeOf(value, mode), isSigned ? -end : 0, end - 1));
}

double stickyOf(long double value) { return stickied(value, value - static_cast<double>(value)); }

double stickySum(double first, double second) {
  const double sum = first + second;
  const double ofSecond = sum - first;
  return stickied(sum, (first - (sum - ofSecond)) + (second - ofSecond));
}

double extremeOf(double first, double second, int sign) {
  if (first == second)
    return std::signbit(first) == (sign < 0) ? first : second;
  return sign * std::fmax(sign * first, sign * second);
}

} // namespace __cuvet
