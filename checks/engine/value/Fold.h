// Arithmetic on known numbers, as the compiled program does it.
#pragma once

#include "checks/ir/Instruction.h"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <optional>

namespace cuvet::engine {

/// Cuts an integer down to the type's width.
inline std::int64_t wrap(std::int64_t value, ir::Scalar type) {
  if (type.bytes >= 8 || type.bytes == 0)
    return value;
  const unsigned bits = 8U * type.bytes;
  return type.kind == ir::Scalar::Kind::Signed
             ? llvm::SignExtend64(value, bits)
             : static_cast<std::int64_t>(value & llvm::maskTrailingOnes<std::uint64_t>(bits));
}

/// `a - b`, with each cut down so far that a difference of two results cannot overflow either.
inline std::int64_t boundedDifference(std::int64_t a, std::int64_t b) {
  constexpr std::int64_t most = std::int64_t{1} << 60U;
  return std::clamp(a, -most, most) - std::clamp(b, -most, most);
}

/// Reals travel as the bits of a double. Gives nothing where C++ leaves the result undefined.
std::optional<std::int64_t> fold(ir::Arithmetic operation, ir::Scalar type, std::int64_t a,
                                 std::int64_t b);

/// A hash that is the same in every run, unlike llvm::hash_combine.
inline std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  std::uint64_t x = ((a ^ 0x9e3779b97f4a7c15ULL) * 0xd6e8feb86659fd93ULL);
  x = ((x ^ (x >> 29U)) + b) * 0xbf58476d1ce4e5b9ULL;
  // The top bit stays clear, so a hash is never one of DenseMap's reserved keys.
  return (x ^ (x >> 32U)) >> 1U;
}

template <typename... Rest>
std::uint64_t mix(std::uint64_t a, std::uint64_t b, std::uint64_t c, Rest... rest) {
  return mix(mix(a, b), c, rest...);
}

} // namespace cuvet::engine
