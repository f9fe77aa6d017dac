// The arithmetic on vectors that programs take from NVIDIA's samples, for when that header is
// missing. As templates, these lose to any function that the program declares.
#ifndef CUVET_COMPAT_HELPER_MATH_H
#define CUVET_COMPAT_HELPER_MATH_H

typedef unsigned uint;
typedef unsigned short ushort;

#define CUVET_DECLARE template <int = 0> __host__ __device__

#define CUVET_OPERATOR(Vector, T, op, update)                                                      \
  CUVET_DECLARE Vector operator op(Vector, Vector);                                                \
  CUVET_DECLARE Vector operator op(Vector, T);                                                     \
  CUVET_DECLARE Vector operator op(T, Vector);                                                     \
  CUVET_DECLARE void operator update(Vector &, Vector);                                            \
  CUVET_DECLARE void operator update(Vector &, T);

#define CUVET_VECTOR(T, width)                                                                     \
  CUVET_OPERATOR(T##width, T, +, +=)                                                               \
  CUVET_OPERATOR(T##width, T, -, -=)                                                               \
  CUVET_OPERATOR(T##width, T, *, *=)                                                               \
  CUVET_DECLARE T##width operator-(T##width);                                                      \
  CUVET_DECLARE T##width clamp(T##width, T, T);                                                    \
  CUVET_DECLARE T##width clamp(T##width, T##width, T##width);                                      \
  CUVET_DECLARE T dot(T##width, T##width);                                                         \
  CUVET_DECLARE T##width make_##T##width(T);                                                       \
  template <class Other, class = decltype(Other::y)>                                               \
  __host__ __device__ T##width make_##T##width(Other, T = 0);

#define CUVET_WIDTH(width)                                                                         \
  CUVET_VECTOR(float, width)                                                                       \
  CUVET_VECTOR(int, width)                                                                         \
  CUVET_VECTOR(uint, width)                                                                        \
  CUVET_OPERATOR(float##width, float, /, /=)                                                       \
  CUVET_DECLARE int##width min(int##width, int##width);                                            \
  CUVET_DECLARE int##width max(int##width, int##width);                                            \
  CUVET_DECLARE int##width abs(int##width);                                                        \
  CUVET_DECLARE uint##width min(uint##width, uint##width);                                         \
  CUVET_DECLARE uint##width max(uint##width, uint##width);                                         \
  CUVET_DECLARE float##width fminf(float##width, float##width);                                    \
  CUVET_DECLARE float##width fmaxf(float##width, float##width);                                    \
  CUVET_DECLARE float##width fmodf(float##width, float##width);                                    \
  CUVET_DECLARE float##width fabs(float##width);                                                   \
  CUVET_DECLARE float##width floorf(float##width);                                                 \
  CUVET_DECLARE float##width normalize(float##width);                                              \
  CUVET_DECLARE float length(float##width);                                                        \
  CUVET_BLENDS(float##width)

#define CUVET_BLENDS(T)                                                                            \
  CUVET_DECLARE T lerp(T, T, float);                                                               \
  CUVET_DECLARE T fracf(T);                                                                        \
  CUVET_DECLARE T smoothstep(T, T, T);

CUVET_WIDTH(2)
CUVET_WIDTH(3)
CUVET_WIDTH(4)
CUVET_BLENDS(float)
CUVET_DECLARE float clamp(float, float, float);
CUVET_DECLARE int clamp(int, int, int);
CUVET_DECLARE uint clamp(uint, uint, uint);
CUVET_DECLARE float3 cross(float3, float3);
CUVET_DECLARE float3 reflect(float3, float3);

#undef CUVET_BLENDS
#undef CUVET_WIDTH
#undef CUVET_VECTOR
#undef CUVET_OPERATOR
#undef CUVET_DECLARE

#endif
