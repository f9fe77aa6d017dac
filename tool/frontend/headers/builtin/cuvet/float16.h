// The declarations of half or bfloat16, for float16_format.h.

#define CUVET_CONVERTS(T)                                                                          \
  __host__ __device__ CUVET_ONE(T);                                                                \
  __host__ __device__ operator T() const;

// Assignment from a number goes through these constructors.
struct __align__(2) CUVET_ONE {
  CUVET_ONE() = default;
  CUVET_CONVERTS(CUVET_RAW)
  CUVET_CONVERTS(float)
  CUVET_CONVERTS(short)
  CUVET_CONVERTS(unsigned short)
  CUVET_CONVERTS(int)
  CUVET_CONVERTS(unsigned)
  CUVET_CONVERTS(long)
  CUVET_CONVERTS(unsigned long)
  CUVET_CONVERTS(long long)
  CUVET_CONVERTS(unsigned long long)
  __host__ __device__ CUVET_ONE(double);
  __host__ __device__ operator bool() const;
  __host__ __device__ operator char() const;
  __host__ __device__ operator signed char() const;
  __host__ __device__ operator unsigned char() const;

protected:
  unsigned short __x;
};

struct __align__(4) CUVET_TWO {
  CUVET_ONE x, y;

  CUVET_TWO() = default;
  __host__ __device__ constexpr CUVET_TWO(const CUVET_ONE &low, const CUVET_ONE &high)
      : x(low), y(high) {}
  __host__ __device__ CUVET_TWO(const CUVET_RAW2 &);
  __host__ __device__ operator CUVET_RAW2() const;
};

#define CUVET_OPERATOR(T, op)                                                                      \
  __host__ __device__ T operator op(const T &, const T &);                                         \
  __host__ __device__ T &operator op## = (T &, const T &);
#define CUVET_OPERATORS(T)                                                                         \
  CUVET_OPERATOR(T, +)                                                                             \
  CUVET_OPERATOR(T, -)                                                                             \
  CUVET_OPERATOR(T, *)                                                                             \
  CUVET_OPERATOR(T, /)                                                                             \
  __host__ __device__ T operator+(const T &);                                                      \
  __host__ __device__ T operator-(const T &);                                                      \
  __host__ __device__ T &operator++(T &);                                                          \
  __host__ __device__ T &operator--(T &);                                                          \
  __host__ __device__ T operator++(T &, int);                                                      \
  __host__ __device__ T operator--(T &, int);                                                      \
  __host__ __device__ bool operator==(const T &, const T &);                                       \
  __host__ __device__ bool operator!=(const T &, const T &);                                       \
  __host__ __device__ bool operator<(const T &, const T &);                                        \
  __host__ __device__ bool operator<=(const T &, const T &);                                       \
  __host__ __device__ bool operator>(const T &, const T &);                                        \
  __host__ __device__ bool operator>=(const T &, const T &);
#define CUVET_THREADS(T)                                                                           \
  __device__ T __shfl_sync(unsigned mask, T value, int lane, int width = 32);                      \
  __device__ T __shfl_up_sync(unsigned mask, T value, unsigned distance, int width = 32);          \
  __device__ T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32);        \
  __device__ T __shfl_xor_sync(unsigned mask, T value, int laneBits, int width = 32);              \
  static __device__ T atomicAdd(T *address, T value);
CUVET_OPERATORS(CUVET_ONE)
CUVET_OPERATORS(CUVET_TWO)
CUVET_THREADS(CUVET_ONE)
CUVET_THREADS(CUVET_TWO)

#define CUVET_BINARY(name, suffix)                                                                 \
  __host__ __device__ CUVET_ONE __h##name##suffix(CUVET_ONE, CUVET_ONE);                           \
  __host__ __device__ CUVET_TWO __h##name##2##suffix(CUVET_TWO, CUVET_TWO);
#define CUVET_ARITHMETIC(name) CUVET_BINARY(name, ) CUVET_BINARY(name, _rn) CUVET_BINARY(name, _sat)
#define CUVET_FUSED(suffix)                                                                        \
  __device__ CUVET_ONE __hfma##suffix(CUVET_ONE, CUVET_ONE, CUVET_ONE);                            \
  __device__ CUVET_TWO __hfma2##suffix(CUVET_TWO, CUVET_TWO, CUVET_TWO);
#define CUVET_TEST(name)                                                                           \
  __host__ __device__ bool __h##name(CUVET_ONE, CUVET_ONE);                                        \
  __host__ __device__ bool __hb##name##2(CUVET_TWO, CUVET_TWO);                                    \
  __host__ __device__ unsigned __h##name##2_mask(CUVET_TWO, CUVET_TWO);                            \
  __host__ __device__ CUVET_TWO __h##name##2(CUVET_TWO, CUVET_TWO);
#define CUVET_COMPARISON(name) CUVET_TEST(name) CUVET_TEST(name##u)
#define CUVET_MATHS(name)                                                                          \
  __device__ CUVET_ONE h##name(CUVET_ONE);                                                         \
  __device__ CUVET_TWO h2##name(CUVET_TWO);
CUVET_ARITHMETIC(add)
CUVET_ARITHMETIC(sub)
CUVET_ARITHMETIC(mul)
CUVET_BINARY(max, )
CUVET_BINARY(min, )
CUVET_BINARY(max, _nan)
CUVET_BINARY(min, _nan)
CUVET_FUSED()
CUVET_FUSED(_relu)
CUVET_FUSED(_sat)
CUVET_COMPARISON(eq)
CUVET_COMPARISON(ne)
CUVET_COMPARISON(lt)
CUVET_COMPARISON(le)
CUVET_COMPARISON(gt)
CUVET_COMPARISON(ge)
CUVET_MATHS(ceil)
CUVET_MATHS(cos)
CUVET_MATHS(exp)
CUVET_MATHS(exp10)
CUVET_MATHS(exp2)
CUVET_MATHS(floor)
CUVET_MATHS(log)
CUVET_MATHS(log10)
CUVET_MATHS(log2)
CUVET_MATHS(rcp)
CUVET_MATHS(rint)
CUVET_MATHS(rsqrt)
CUVET_MATHS(sin)
CUVET_MATHS(sqrt)
CUVET_MATHS(tanh)
CUVET_MATHS(tanh_approx)
CUVET_MATHS(trunc)
__device__ CUVET_TWO __hcmadd(CUVET_TWO, CUVET_TWO, CUVET_TWO);
__host__ __device__ CUVET_ONE __hdiv(CUVET_ONE, CUVET_ONE);
__host__ __device__ CUVET_TWO __h2div(CUVET_TWO, CUVET_TWO);
__host__ __device__ CUVET_ONE __habs(CUVET_ONE);
__host__ __device__ CUVET_TWO __habs2(CUVET_TWO);
__host__ __device__ CUVET_ONE __hneg(CUVET_ONE);
__host__ __device__ CUVET_TWO __hneg2(CUVET_TWO);
__host__ __device__ int __hisinf(CUVET_ONE);
__host__ __device__ bool __hisnan(CUVET_ONE);
__host__ __device__ CUVET_TWO __hisnan2(CUVET_TWO);

#define CUVET_INTEGER(T, name, mode)                                                               \
  __host__ __device__ CUVET_ONE CUVET_NAME(__##name##2, mode)(T);                                  \
  __host__ __device__ T CUVET_NAME(__, 2##name##mode)(CUVET_ONE);
#define CUVET_ROUNDED(mode)                                                                        \
  __host__ __device__ CUVET_ONE CUVET_NAME(__float2, mode)(float);                                 \
  CUVET_INTEGER(short, short, mode)                                                                \
  CUVET_INTEGER(unsigned short, ushort, mode)                                                      \
  CUVET_INTEGER(int, int, mode)                                                                    \
  CUVET_INTEGER(unsigned, uint, mode)                                                              \
  CUVET_INTEGER(long long, ll, mode)                                                               \
  CUVET_INTEGER(unsigned long long, ull, mode)
CUVET_ROUNDED(_rd)
CUVET_ROUNDED(_rn)
CUVET_ROUNDED(_ru)
CUVET_ROUNDED(_rz)
__host__ __device__ CUVET_ONE CUVET_NAME(__float2, )(float);
__host__ __device__ CUVET_ONE CUVET_NAME(__double2, )(double);
__host__ __device__ float CUVET_NAME(__, 2float)(CUVET_ONE);
__host__ __device__ CUVET_ONE CUVET_NAME(__short_as_, )(short);
__host__ __device__ CUVET_ONE CUVET_NAME(__ushort_as_, )(unsigned short);
__host__ __device__ short CUVET_NAME(__, _as_short)(CUVET_ONE);
__host__ __device__ unsigned short CUVET_NAME(__, _as_ushort)(CUVET_ONE);

__host__ __device__ CUVET_TWO CUVET_NAME(make_, 2)(CUVET_ONE low, CUVET_ONE high);
__host__ __device__ CUVET_TWO CUVET_NAME(__halves2, 2)(CUVET_ONE low, CUVET_ONE high);
__host__ __device__ CUVET_TWO CUVET_NAME(__floats2, 2_rn)(float low, float high);
__host__ __device__ CUVET_TWO CUVET_NAME(__float2, 2_rn)(float);
__host__ __device__ CUVET_TWO CUVET_NAME(__float22, 2_rn)(float2);
__host__ __device__ float2 CUVET_NAME(__, 22float2)(CUVET_TWO);
__host__ __device__ CUVET_ONE CUVET_NAME(__low2, )(CUVET_TWO);
__host__ __device__ CUVET_ONE CUVET_NAME(__high2, )(CUVET_TWO);
__host__ __device__ CUVET_TWO CUVET_NAME(__low2, 2)(CUVET_TWO);
__host__ __device__ CUVET_TWO CUVET_NAME(__high2, 2)(CUVET_TWO);
__host__ __device__ CUVET_TWO CUVET_NAME(__lows2, 2)(CUVET_TWO, CUVET_TWO);
__host__ __device__ CUVET_TWO CUVET_NAME(__highs2, 2)(CUVET_TWO, CUVET_TWO);
__host__ __device__ CUVET_TWO __lowhigh2highlow(CUVET_TWO);
__host__ __device__ float __low2float(CUVET_TWO);
__host__ __device__ float __high2float(CUVET_TWO);

#undef CUVET_CONVERTS
#undef CUVET_OPERATOR
#undef CUVET_OPERATORS
#undef CUVET_THREADS
#undef CUVET_BINARY
#undef CUVET_ARITHMETIC
#undef CUVET_FUSED
#undef CUVET_TEST
#undef CUVET_COMPARISON
#undef CUVET_MATHS
#undef CUVET_INTEGER
#undef CUVET_ROUNDED
