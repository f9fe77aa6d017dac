// cuRAND's generators XORWOW and Philox, and how it shapes their bits. All give cuRAND's numbers.
#pragma once

#include <curand_kernel.h>

#include <cmath>
#include <cstdint>
#include <numbers>

namespace cuvet::runtime::cpu::rng {

using Xorwow = curandStateXORWOW;
using Philox = curandStatePhilox4_32_10;

void start(Xorwow &state, std::uint64_t seed, std::uint64_t sequence);
void skip(Xorwow &state, std::uint64_t count);
void skipSequences(Xorwow &state, std::uint64_t count);
std::uint32_t next(Xorwow &state);

void start(Philox &state, std::uint64_t seed, std::uint64_t sequence);
void skip(Philox &state, std::uint64_t count);
void skipSequences(Philox &state, std::uint64_t count);
std::uint32_t next(Philox &state);

/// Above 0, and at most 1.
template <class T> T uniform(auto &state) {
  const std::uint64_t first = next(state);
  if constexpr (std::is_same_v<T, float>)
    return (static_cast<float>(first) * 0x1p-32F) + 0x1p-33F;
  else
    return (static_cast<double>(first ^ std::uint64_t{next(state)} << 21U) * 0x1p-53) + 0x1p-54;
}

/// By the method of Box and Muller.
template <class T> std::pair<T, T> normalPair(auto &state) {
  const T radius = std::sqrt(-2 * std::log(uniform<T>(state)));
  const T angle = 2 * std::numbers::pi_v<T> * uniform<T>(state);
  return {radius * std::sin(angle), radius * std::cos(angle)};
}

} // namespace cuvet::runtime::cpu::rng
