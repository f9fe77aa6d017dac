// Thrust's random number engines and distributions.
#ifndef CUVET_THRUST_RANDOM_H
#define CUVET_THRUST_RANDOM_H

#include "../cuda_runtime.h"

#include <stdint.h>

namespace thrust {
namespace random {
#define CUVET_ENGINE(name, T, Least, Most)                                                         \
  class name {                                                                                     \
    T __state;                                                                                     \
                                                                                                   \
  public:                                                                                          \
    typedef T result_type;                                                                         \
    static constexpr T min = Least, max = Most;                                                    \
    __host__ __device__ explicit name(T seed = 1);                                                 \
    __host__ __device__ void seed(T seed = 1);                                                     \
    __host__ __device__ void discard(unsigned long long count);                                    \
    __host__ __device__ T operator()();                                                            \
  };
CUVET_ENGINE(minstd_rand, uint32_t, 1, 2147483646)
CUVET_ENGINE(minstd_rand0, uint32_t, 1, 2147483646)
CUVET_ENGINE(ranlux24, uint32_t, 0, 0xffffff)
CUVET_ENGINE(ranlux48, uint64_t, 0, 0xffffffffffff)
CUVET_ENGINE(taus88, uint32_t, 0, 0xffffffff)
#undef CUVET_ENGINE
typedef minstd_rand default_random_engine;

#define CUVET_DISTRIBUTION(name, Default)                                                          \
  template <class T = Default> class name {                                                        \
    T __parameters[2];                                                                             \
                                                                                                   \
  public:                                                                                          \
    typedef T result_type;                                                                         \
    __host__ __device__ name();                                                                    \
    __host__ __device__ explicit name(T);                                                          \
    __host__ __device__ explicit name(T, T);                                                       \
    __host__ __device__ void reset();                                                              \
    template <class Engine> __host__ __device__ T operator()(Engine &);                            \
  };
CUVET_DISTRIBUTION(normal_distribution, double)
CUVET_DISTRIBUTION(uniform_int_distribution, int)
CUVET_DISTRIBUTION(uniform_real_distribution, double)
#undef CUVET_DISTRIBUTION
} // namespace random
using namespace random;
} // namespace thrust

#endif
