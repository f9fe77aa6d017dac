// cuRAND's device API.
#ifndef CUVET_CURAND_KERNEL_H
#define CUVET_CURAND_KERNEL_H

#include "curand.h"

// A generator keeps the second number of each normal pair for the next call.
#define CUVET_SPARE_NORMAL                                                                         \
  int boxmuller_flag, boxmuller_flag_double;                                                       \
  float boxmuller_extra;                                                                           \
  double boxmuller_extra_double

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  CUVET_SPARE_NORMAL;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  CUVET_SPARE_NORMAL;
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned STATE;
  CUVET_SPARE_NORMAL;
} curandStatePhilox4_32_10_t;

#define CUVET_DISTRIBUTIONS(State, Bits)                                                           \
  __device__ Bits curand(State *state);                                                            \
  __device__ float curand_uniform(State *state);                                                   \
  __device__ double curand_uniform_double(State *state);                                           \
  __device__ float curand_normal(State *state);                                                    \
  __device__ double curand_normal_double(State *state);                                            \
  __device__ float curand_log_normal(State *state, float mean, float deviation);                   \
  __device__ double curand_log_normal_double(State *state, double mean, double deviation);         \
  __device__ unsigned curand_poisson(State *state, double mean);

#define CUVET_PSEUDORANDOM(State)                                                                  \
  CUVET_DISTRIBUTIONS(State, unsigned)                                                             \
  __device__ void curand_init(unsigned long long seed, unsigned long long sequence,                \
                              unsigned long long offset, State *state);                            \
  __device__ void skipahead(unsigned long long count, State *state);                               \
  __device__ void skipahead_sequence(unsigned long long count, State *state);                      \
  __device__ float2 curand_normal2(State *state);                                                  \
  __device__ double2 curand_normal2_double(State *state);

#define CUVET_SOBOL(State, Bits)                                                                   \
  typedef struct State {                                                                           \
    Bits i, x, c, direction_vectors[8 * sizeof(Bits)];                                             \
  } State##_t;                                                                                     \
  CUVET_DISTRIBUTIONS(State, Bits)

CUVET_PSEUDORANDOM(curandStateXORWOW)
CUVET_PSEUDORANDOM(curandStateMRG32k3a)
CUVET_PSEUDORANDOM(curandStatePhilox4_32_10)
CUVET_SOBOL(curandStateSobol32, unsigned)
CUVET_SOBOL(curandStateSobol64, unsigned long long)
CUVET_SOBOL(curandStateScrambledSobol32, unsigned)
CUVET_SOBOL(curandStateScrambledSobol64, unsigned long long)

#undef CUVET_SPARE_NORMAL
#undef CUVET_DISTRIBUTIONS
#undef CUVET_PSEUDORANDOM
#undef CUVET_SOBOL

__device__ uint4 curand4(curandStatePhilox4_32_10 *state);
__device__ float4 curand_uniform4(curandStatePhilox4_32_10 *state);
__device__ float4 curand_normal4(curandStatePhilox4_32_10 *state);
__device__ double2 curand_uniform2_double(curandStatePhilox4_32_10 *state);

__device__ void curand_init(unsigned *directions, unsigned offset, curandStateSobol32 *state);
__device__ void curand_init(unsigned long long *directions, unsigned long long offset,
                            curandStateSobol64 *state);
__device__ void curand_init(unsigned *directions, unsigned scramble, unsigned offset,
                            curandStateScrambledSobol32 *state);
__device__ void curand_init(unsigned long long *directions, unsigned long long scramble,
                            unsigned long long offset, curandStateScrambledSobol64 *state);

#endif
