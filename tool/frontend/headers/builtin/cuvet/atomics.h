// The atomic functions, in device, block and system scope.
#ifndef CUVET_ATOMICS_H
#define CUVET_ATOMICS_H

#include "qualifiers.h"

// They are static so that a program's own definition, static or not, is a valid redeclaration.
#define CUVET_SCOPES(T, name, ...)                                                                 \
  static __device__ T name(T *address, __VA_ARGS__);                                               \
  static __device__ T name##_block(T *address, __VA_ARGS__);                                       \
  static __device__ T name##_system(T *address, __VA_ARGS__);
#define CUVET_ATOMIC(T, name) CUVET_SCOPES(T, name, T value)
#define CUVET_INTEGER_ATOMICS(T)                                                                   \
  CUVET_ATOMIC(T, atomicAdd)                                                                       \
  CUVET_ATOMIC(T, atomicExch)                                                                      \
  CUVET_ATOMIC(T, atomicMin)                                                                       \
  CUVET_ATOMIC(T, atomicMax)                                                                       \
  CUVET_ATOMIC(T, atomicAnd)                                                                       \
  CUVET_ATOMIC(T, atomicOr)                                                                        \
  CUVET_ATOMIC(T, atomicXor) CUVET_SCOPES(T, atomicCAS, T expected, T value)

CUVET_INTEGER_ATOMICS(int)
CUVET_INTEGER_ATOMICS(unsigned)
CUVET_INTEGER_ATOMICS(unsigned long long)
CUVET_ATOMIC(int, atomicSub)
CUVET_ATOMIC(unsigned, atomicSub)
CUVET_ATOMIC(unsigned, atomicInc)
CUVET_ATOMIC(unsigned, atomicDec)
CUVET_ATOMIC(long long, atomicMin)
CUVET_ATOMIC(long long, atomicMax)
CUVET_ATOMIC(long long, atomicAnd)
CUVET_ATOMIC(long long, atomicOr)
CUVET_ATOMIC(long long, atomicXor)
CUVET_ATOMIC(float, atomicAdd)
CUVET_ATOMIC(float, atomicExch)
CUVET_ATOMIC(double, atomicAdd)

#undef CUVET_SCOPES
#undef CUVET_ATOMIC
#undef CUVET_INTEGER_ATOMICS

#endif
