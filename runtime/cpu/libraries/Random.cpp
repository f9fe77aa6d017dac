#include "runtime/cpu/libraries/Random.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <vector>

namespace cuvet::runtime::cpu::rng {
namespace {

// XORWOW is Marsaglia's shift register of 160 bits, plus a counter.

constexpr std::uint32_t counterStep = 362437;
/// Each sequence starts 2^67 numbers after the one before.
constexpr unsigned sequenceBits = 67;

using Register = std::array<std::uint32_t, 5>;

Register shifted(const Register &bits) {
  const std::uint32_t oldest = bits[0] ^ bits[0] >> 2U;
  return {bits[1], bits[2], bits[3], bits[4], bits[4] ^ bits[4] << 4U ^ oldest ^ oldest << 1U};
}

/// Any number of shifts is linear in the bits, so it is known from what it makes of each value of
/// each hexadecimal digit.
class Jump {
public:
  explicit Jump(const std::function<Register(const Register &)> &apply) {
    for (unsigned digit = 0; digit < digits; ++digit)
      for (unsigned value = 0; value < 16; ++value) {
        Register bits{};
        bits[digit / 8] = value << digit % 8 * 4;
        images[digit][value] = apply(bits);
      }
  }

  Register operator()(const Register &bits) const {
    Register result{};
    for (unsigned digit = 0; digit < digits; ++digit) {
      const Register &image = images[digit][bits[digit / 8] >> digit % 8 * 4 & 15U];
      std::ranges::transform(result, image, result.begin(), std::bit_xor());
    }
    return result;
  }

private:
  static constexpr unsigned digits = 40;
  std::array<std::array<Register, 16>, digits> images{};
};

/// The jump over 2 to the power of so many numbers.
const Jump &jumpOver(unsigned power) {
  static const std::vector<Jump> &jumps = *[] {
    auto *all = new std::vector{Jump(shifted)};
    while (all->size() < sequenceBits + 64)
      all->emplace_back([last = all->back()](const Register &bits) { return last(last(bits)); });
    return all;
  }();
  return jumps[power];
}

void jump(Xorwow &state, std::uint64_t count, unsigned power) {
  Register bits = std::to_array(state.v);
  for (; count != 0; count &= count - 1)
    bits = jumpOver(power + std::countr_zero(count))(bits);
  std::ranges::copy(bits, state.v);
}

// Philox is Salmon's and others' cipher of ten rounds, applied to a counter of 128 bits.

void encipher(Philox &state) {
  uint4 block = state.ctr;
  uint2 key = state.key;
  for (unsigned round = 0; round < 10; ++round) {
    const std::uint64_t first = std::uint64_t{0xD2511F53} * block.x;
    const std::uint64_t second = std::uint64_t{0xCD9E8D57} * block.z;
    block = {static_cast<std::uint32_t>(second >> 32U) ^ block.y ^ key.x,
             static_cast<std::uint32_t>(second),
             static_cast<std::uint32_t>(first >> 32U) ^ block.w ^ key.y,
             static_cast<std::uint32_t>(first)};
    key = {key.x + 0x9E3779B9, key.y + 0xBB67AE85};
  }
  state.output = block;
}

void advance(Philox &state, __uint128_t blocks) {
  state.ctr = std::bit_cast<uint4>(std::bit_cast<__uint128_t>(state.ctr) + blocks);
  encipher(state);
}

} // namespace

void start(Xorwow &state, std::uint64_t seed, std::uint64_t sequence) {
  // Threads mostly take the sequences of one seed in turn, and each is then one jump from the last.
  static constinit thread_local struct {
    std::uint64_t seed;
    std::uint64_t following;
    Xorwow state;
  } last{};
  if (sequence != 0 && last.seed == seed && last.following == sequence) {
    skipSequences(last.state, 1);
  } else {
    const std::uint32_t low = (static_cast<std::uint32_t>(seed) ^ 0xaad26b49U) * 1099087573U;
    const std::uint32_t high =
        (static_cast<std::uint32_t>(seed >> 32U) ^ 0xf7dcefddU) * 2591861531U;
    last.state = {
        6615241 + low + high,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
    skipSequences(last.state, sequence);
  }
  last.seed = seed;
  last.following = sequence + 1;
  state = last.state;
}

void skip(Xorwow &state, std::uint64_t count) {
  jump(state, count, 0);
  state.d += counterStep * count;
}

void skipSequences(Xorwow &state, std::uint64_t count) { jump(state, count, sequenceBits); }

std::uint32_t next(Xorwow &state) {
  std::ranges::copy(shifted(std::to_array(state.v)), state.v);
  state.d += counterStep;
  return state.v[4] + state.d;
}

void start(Philox &state, std::uint64_t seed, std::uint64_t sequence) {
  state = {.key = std::bit_cast<uint2>(seed)};
  skipSequences(state, sequence);
}

void skip(Philox &state, std::uint64_t count) {
  const __uint128_t position = __uint128_t{count} + state.STATE;
  state.STATE = position % 4;
  advance(state, position / 4);
}

void skipSequences(Philox &state, std::uint64_t count) {
  advance(state, __uint128_t{count} << 64U);
}

std::uint32_t next(Philox &state) {
  const std::uint32_t bits =
      std::bit_cast<std::array<std::uint32_t, 4>>(state.output)[state.STATE % 4];
  if (++state.STATE == 4)
    skip(state, 0);
  return bits;
}

} // namespace cuvet::runtime::cpu::rng
