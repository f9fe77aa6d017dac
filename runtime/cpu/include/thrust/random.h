// Thrust's random number engines and distributions, which give Thrust's numbers.
#ifndef CUVET_THRUST_RANDOM_H
#define CUVET_THRUST_RANDOM_H

#include "../cuda_runtime.h"
#include "../cuvet/device.h"

#include <cmath>
#include <limits>
#include <stdint.h>

namespace thrust {
namespace random {

// A modulus of 0 stands for the range of T.
template <class T, T Factor, T Increment, T Modulus> class linear_congruential_engine {
public:
  typedef T result_type;
  static constexpr T multiplier = Factor, increment = Increment, modulus = Modulus;
  static constexpr T min = Increment == 0, max = Modulus - 1, default_seed = 1;

  explicit linear_congruential_engine(T value = default_seed) { seed(value); }
  CUVET_INLINE void seed(T value = default_seed) {
    value = __step(1, value, 0);
    __state = value == 0 && __step(1, Increment, 0) == 0 ? 1 : value;
  }
  CUVET_INLINE T operator()() { return __state = __step(Factor, __state, Increment); }
  CUVET_INLINE void discard(unsigned long long count) {
    for (T factor = Factor, addend = Increment; count != 0; count /= 2) {
      if (count % 2 != 0)
        __state = __step(factor, __state, addend);
      addend = __step(factor, addend, addend);
      factor = __step(factor, factor, 0);
    }
  }

private:
  static T __step(T factor, T value, T addend) {
    typedef std::conditional_t<sizeof(T) <= 4, uint64_t, __uint128_t> Wide;
    return (Wide(factor) * value + addend) % (Wide(max) + 1);
  }

  T __state;
};
typedef linear_congruential_engine<uint32_t, 16807, 0, 2147483647> minstd_rand0;
typedef linear_congruential_engine<uint32_t, 48271, 0, 2147483647> minstd_rand;
typedef minstd_rand default_random_engine;

// These are only declared, so the linker names them.
#define CUVET_ENGINE(name, T, Most)                                                                \
  class name {                                                                                     \
  public:                                                                                          \
    typedef T result_type;                                                                         \
    static constexpr T min = 0, max = Most;                                                        \
    explicit name(T seed = 1);                                                                     \
    void seed(T seed = 1);                                                                         \
    void discard(unsigned long long count);                                                        \
    T operator()();                                                                                \
  };
CUVET_ENGINE(ranlux24, uint32_t, 0xffffff)
CUVET_ENGINE(ranlux48, uint64_t, 0xffffffffffff)
CUVET_ENGINE(taus88, uint32_t, 0xffffffff)
#undef CUVET_ENGINE

template <class T> class __uniform {
public:
  typedef T result_type;

  T a() const { return __low; }
  T b() const { return __high; }
  T min() const { return __low; }
  T max() const { return __high; }
  void reset() {}

  T __low, __high;
};

template <class T = double> struct uniform_real_distribution : __uniform<T> {
  explicit uniform_real_distribution(T low = 0, T high = 1) : __uniform<T>{low, high} {}
  template <class Engine> CUVET_INLINE T operator()(Engine &engine) const {
    const T fraction = T(engine() - Engine::min) / (T(Engine::max - Engine::min) + 1);
    return fraction * (this->__high - this->__low) + this->__low;
  }
};

template <class T = int> struct uniform_int_distribution : __uniform<T> {
  explicit uniform_int_distribution(T low = 0, T high = std::numeric_limits<T>::max())
      : __uniform<T>{low, high} {}
  template <class Engine> CUVET_INLINE T operator()(Engine &engine) const {
    return T(uniform_real_distribution<double>(this->__low, this->__high + 1.0)(engine));
  }
};

template <class T = double> class normal_distribution {
public:
  typedef T result_type;

  explicit normal_distribution(T mean = 0, T deviation = 1)
      : __mean(mean), __deviation(deviation) {}
  T mean() const { return __mean; }
  T stddev() const { return __deviation; }
  void reset() {}

  // Inverts the distribution function in the nearer tail.
  template <class Engine> CUVET_INLINE T operator()(Engine &engine) const {
#ifdef __CUDACC__
    constexpr auto range = Engine::max - Engine::min;
    constexpr T unit = T(1.0 / range);
    const auto drawn = engine() - Engine::min;
    const bool isAbove = drawn > range / 2;
    const T tail = (isAbove ? range - drawn : drawn) * unit + unit / 2;
    return __mean + __deviation * T(isAbove ? M_SQRT2 : -M_SQRT2) * T(erfcinv(2.0 * tail));
#else
    __cuvet::lacks("thrust::normal_distribution outside a .cu file");
#endif
  }

private:
  T __mean, __deviation;
};

} // namespace random
using namespace random;
} // namespace thrust

#endif
