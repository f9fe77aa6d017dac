// The vector types, their make_ functions, and dim3.
#ifndef CUVET_VECTORS_H
#define CUVET_VECTORS_H

#include "qualifiers.h"

#define CUVET_VECTOR4(name, T, alignment)                                                          \
  struct __align__(alignment) name {                                                               \
    T x, y, z, w;                                                                                  \
  };                                                                                               \
  CUVET_INLINE name make_##name(T x, T y, T z, T w) CUVET_BODY(return {x, y, z, w};)

#define CUVET_VECTORS(name, T)                                                                     \
  struct name##1 { T x; };                                                                         \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                             \
  struct name##3 { T x, y, z; };                                                                   \
  CUVET_INLINE name##1 make_##name##1(T x)CUVET_BODY(return {x};);                                 \
  CUVET_INLINE name##2 make_##name##2(T x, T y)CUVET_BODY(return {x, y};);                         \
  CUVET_INLINE name##3 make_##name##3(T x, T y, T z)CUVET_BODY(return {x, y, z};);                 \
  CUVET_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)

#define CUVET_WIDE_VECTORS(name, T)                                                                \
  CUVET_VECTORS(name, T) CUVET_VECTOR4(name##4_16a, T, 16) CUVET_VECTOR4(name##4_32a, T, 32)

CUVET_VECTORS(char, signed char)
CUVET_VECTORS(uchar, unsigned char)
CUVET_VECTORS(short, short)
CUVET_VECTORS(ushort, unsigned short)
CUVET_VECTORS(int, int)
CUVET_VECTORS(uint, unsigned)
CUVET_VECTORS(float, float)
CUVET_WIDE_VECTORS(long, long)
CUVET_WIDE_VECTORS(ulong, unsigned long)
CUVET_WIDE_VECTORS(longlong, long long)
CUVET_WIDE_VECTORS(ulonglong, unsigned long long)
CUVET_WIDE_VECTORS(double, double)

#undef CUVET_VECTOR4
#undef CUVET_VECTORS
#undef CUVET_WIDE_VECTORS

struct dim3 {
  unsigned x, y, z;

  __host__ __device__ constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ constexpr dim3(uint3 extent) : x(extent.x), y(extent.y), z(extent.z) {}
  __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
};

#endif
