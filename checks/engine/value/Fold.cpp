#include "checks/engine/value/Fold.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

std::optional<std::int64_t> foldReal(ir::Arithmetic operation, ir::Scalar type, std::int64_t bitsA,
                                     std::int64_t bitsB) {
  const auto a = std::bit_cast<double>(bitsA);
  const auto b = std::bit_cast<double>(bitsB);
  const auto real = [&](double value) {
    return std::bit_cast<std::int64_t>(type.bytes == 4 ? double{static_cast<float>(value)} : value);
  };
  switch (operation) {
  case Add:
    return real(a + b);
  case Subtract:
    return real(a - b);
  case Multiply:
    return real(a * b);
  case Divide:
    return real(a / b);
  case Minimum:
    return real(std::fmin(a, b));
  case Maximum:
    return real(std::fmax(a, b));
  case Power:
    return real(std::pow(a, b));
  case Ceiling:
    return real(std::ceil(a));
  case Floor:
    return real(std::floor(a));
  case Round:
    return real(std::round(a));
  case SquareRoot:
    return real(std::sqrt(a));
  case Log2:
    return real(std::log2(a));
  case ToReal:
    return real(static_cast<double>(bitsA));
  case ToInteger:
    return std::abs(a) < 0x1p63 ? std::optional(static_cast<std::int64_t>(a)) : std::nullopt;
  case Equal:
    return a == b;
  case NotEqual:
    return a != b;
  case Less:
    return a < b;
  case LessEqual:
    return a <= b;
  default:
    return std::nullopt;
  }
}

template <typename Integer>
std::optional<std::int64_t> foldInteger(ir::Arithmetic operation, Integer a, Integer b) {
  const auto bitsA = static_cast<std::uint64_t>(a);
  const auto bitsB = static_cast<std::uint64_t>(b);
  const bool divisible = b != 0 && (bitsA != 1ULL << 63U || bitsB != ~0ULL);
  switch (operation) {
  case Add:
    return bitsA + bitsB;
  case Subtract:
    return bitsA - bitsB;
  case Multiply:
    return bitsA * bitsB;
  case Divide:
    return divisible ? std::optional<std::int64_t>(a / b) : std::nullopt;
  case Remainder:
    return divisible ? std::optional<std::int64_t>(a % b) : std::nullopt;
  case ShiftLeft:
    return bitsB < 64 ? std::optional<std::int64_t>(bitsA << bitsB) : std::nullopt;
  case ShiftRight:
    return bitsB < 64 ? std::optional<std::int64_t>(a >> bitsB) : std::nullopt;
  case And:
    return bitsA & bitsB;
  case Or:
    return bitsA | bitsB;
  case Xor:
    return bitsA ^ bitsB;
  case Minimum:
    return std::min(a, b);
  case Maximum:
    return std::max(a, b);
  case Equal:
    return a == b;
  case NotEqual:
    return a != b;
  case Less:
    return a < b;
  case LessEqual:
    return a <= b;
  default:
    return std::nullopt;
  }
}

} // namespace

std::optional<std::int64_t> fold(ir::Arithmetic operation, ir::Scalar type, std::int64_t a,
                                 std::int64_t b) {
  if (type.isReal())
    return foldReal(operation, type, a, b);
  // Wider integers would need more bits than a value has.
  if (type.bytes > 8)
    return std::nullopt;
  const auto result = type.kind == ir::Scalar::Kind::Unsigned
                          ? foldInteger<std::uint64_t>(operation, a, b)
                          : foldInteger<std::int64_t>(operation, a, b);
  return result ? std::optional(wrap(*result, type)) : std::nullopt;
}

} // namespace cuvet::engine
