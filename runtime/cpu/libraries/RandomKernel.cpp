// cuRAND's device API. Each call counts as one read and one write of its state, at the caller's
// line.
#include "runtime/cpu/hooks/Hooks.h"
#include "runtime/cpu/libraries/Random.h"

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;
using namespace cuvet::runtime::cpu::rng;

namespace {

/// What a state's spare number is.
enum Spare : std::uint8_t { None, Normal, LogNormal };

template <class State> [[gnu::always_inline]] inline State &used(State *state) {
  touch(state, sizeof(State), CUVET_CALLER, Touch::Kind::Read);
  touch(state, sizeof(State), CUVET_CALLER, Touch::Kind::Write);
  return *state;
}

/// Every other call gives the second number of the pair that the one before it made.
template <class T>
T oneOfPair(auto &state, int &spare, T &second, Spare kind, T mean = 0, T deviation = 1) {
  if (std::exchange(spare, None) == kind)
    return second;
  const auto shaped = [&](T value) {
    return kind == Normal ? value : std::exp(mean + (deviation * value));
  };
  const auto pair = normalPair<T>(state);
  spare = kind;
  second = shaped(pair.second);
  return shaped(pair.first);
}

/// Philox makes a single double of 32 bits.
double uniformDouble(Philox &state) { return (next(state) + 1.0) * 0x1p-32; }
double uniformDouble(Xorwow &state) { return uniform<double>(state); }

[[noreturn, gnu::always_inline]] inline void lack(const char *generator) {
  workerFor(CUVET_CALLER).runAlone();
  refuse(siteOfCall(CUVET_CALLER), cuvet::join("cuRAND's generator ", generator));
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming): types, and cuRAND's names
#define CUVET_GENERATOR(State)                                                                     \
  void curand_init(unsigned long long seed, unsigned long long sequence,                           \
                   unsigned long long offset, State *state) {                                      \
    touch(state, sizeof(State), CUVET_CALLER, Touch::Kind::Write);                                 \
    start(*state, seed, sequence);                                                                 \
    skip(*state, offset);                                                                          \
  }                                                                                                \
  void skipahead(unsigned long long count, State *state) { skip(used(state), count); }             \
  void skipahead_sequence(unsigned long long count, State *state) {                                \
    skipSequences(used(state), count);                                                             \
  }                                                                                                \
  unsigned curand(State *state) { return next(used(state)); }                                      \
  float curand_uniform(State *state) { return uniform<float>(used(state)); }                       \
  double curand_uniform_double(State *state) { return uniformDouble(used(state)); }                \
  float curand_normal(State *state) {                                                              \
    return oneOfPair(used(state), state->boxmuller_flag, state->boxmuller_extra, Normal);          \
  }                                                                                                \
  double curand_normal_double(State *state) {                                                      \
    return oneOfPair(used(state), state->boxmuller_flag_double, state->boxmuller_extra_double,     \
                     Normal);                                                                      \
  }                                                                                                \
  float curand_log_normal(State *state, float mean, float deviation) {                             \
    return oneOfPair(used(state), state->boxmuller_flag, state->boxmuller_extra, LogNormal, mean,  \
                     deviation);                                                                   \
  }                                                                                                \
  double curand_log_normal_double(State *state, double mean, double deviation) {                   \
    return oneOfPair(used(state), state->boxmuller_flag_double, state->boxmuller_extra_double,     \
                     LogNormal, mean, deviation);                                                  \
  }                                                                                                \
  float2 curand_normal2(State *state) {                                                            \
    const auto [x, y] = normalPair<float>(used(state));                                            \
    return {x, y};                                                                                 \
  }                                                                                                \
  double2 curand_normal2_double(State *state) {                                                    \
    const auto [x, y] = normalPair<double>(used(state));                                           \
    return {x, y};                                                                                 \
  }
CUVET_GENERATOR(Xorwow)
CUVET_GENERATOR(Philox)

uint4 curand4(Philox *state) {
  return {next(used(state)), next(*state), next(*state), next(*state)};
}
float4 curand_uniform4(Philox *state) {
  return {uniform<float>(used(state)), uniform<float>(*state), uniform<float>(*state),
          uniform<float>(*state)};
}
float4 curand_normal4(Philox *state) {
  const auto [x, y] = normalPair<float>(used(state));
  const auto [z, w] = normalPair<float>(*state);
  return {x, y, z, w};
}
double2 curand_uniform2_double(Philox *state) {
  return {uniform<double>(used(state)), uniform<double>(*state)};
}

// The linker would name these functions, which the device has, and not the generator.
#define CUVET_LACKED(State, Bits, name, ...)                                                       \
  void curand_init(__VA_ARGS__, State *) { lack(name); }                                           \
  Bits curand(State *) { lack(name); }                                                             \
  float curand_uniform(State *) { lack(name); }                                                    \
  double curand_uniform_double(State *) { lack(name); }                                            \
  float curand_normal(State *) { lack(name); }                                                     \
  double curand_normal_double(State *) { lack(name); }
using Long = unsigned long long;
CUVET_LACKED(curandStateMRG32k3a, unsigned, "MRG32k3a", Long, Long, Long)
CUVET_LACKED(curandStateSobol32, unsigned, "Sobol32", unsigned *, unsigned)
CUVET_LACKED(curandStateSobol64, Long, "Sobol64", Long *, Long)
CUVET_LACKED(curandStateScrambledSobol32, unsigned, "ScrambledSobol32", unsigned *, unsigned,
             unsigned)
CUVET_LACKED(curandStateScrambledSobol64, Long, "ScrambledSobol64", Long *, Long, Long)
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
