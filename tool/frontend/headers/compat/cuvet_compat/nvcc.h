// What nvcc accepts and Clang lacks. The templates lose to any overload that a program declares.
#ifndef CUVET_COMPAT_NVCC_H
#define CUVET_COMPAT_NVCC_H

// nvcc includes these in every file.
#if __has_include(<cmath>)
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <utility>
#endif

namespace __cuvet {
template <class T> struct Identity {
  typedef T Type;
};

template <class T, bool = __is_arithmetic(T)> struct IfArithmetic {};
template <class T> struct IfArithmetic<T, true> : Identity<T> {};

// Has a Type, that of the usual arithmetic conversions, only for a pair of numbers.
template <class Void, class... Operands> struct Common {};
template <class A, class B>
struct Common<decltype(void(+*(A *)0 + +*(B *)0)), A, B>
    : IfArithmetic<decltype(+*(A *)0 + +*(B *)0)> {};

template <class T> __host__ __device__ T smaller(T, T);
template <class T> __host__ __device__ T larger(T, T);
} // namespace __cuvet

// The pack makes these less specialised than std::min and than a program's own templates. The
// leading parameter keeps them out of a call such as min<int>(a, b).
template <int = 0, class... T, class Result = typename __cuvet::Common<void, T...>::Type>
__host__ __device__ Result min(T... operands) {
  return __cuvet::smaller<Result>(operands...);
}
template <int = 0, class... T, class Result = typename __cuvet::Common<void, T...>::Type>
__host__ __device__ Result max(T... operands) {
  return __cuvet::larger<Result>(operands...);
}

#define CUVET_MIN_MAX(T, prefix)                                                                   \
  template <int = 0> __host__ __device__ T prefix##min(T, T);                                      \
  template <int = 0> __host__ __device__ T prefix##max(T, T);
CUVET_MIN_MAX(unsigned, u)
CUVET_MIN_MAX(long long, ll)
CUVET_MIN_MAX(unsigned long long, ull)
#undef CUVET_MIN_MAX

// Loads and stores with a cache hint. Clang has some of them, for some types.
template <class T> __device__ T __ldg(const T *address);
template <class T> __device__ T __ldca(const T *address);
template <class T> __device__ T __ldcg(const T *address);
template <class T> __device__ T __ldcs(const T *address);
template <class T> __device__ T __ldcv(const T *address);
template <class T> __device__ T __ldlu(const T *address);
template <class T> __device__ void __stcg(T *address, typename __cuvet::Identity<T>::Type value);
template <class T> __device__ void __stcs(T *address, typename __cuvet::Identity<T>::Type value);
template <class T> __device__ void __stwb(T *address, typename __cuvet::Identity<T>::Type value);
template <class T> __device__ void __stwt(T *address, typename __cuvet::Identity<T>::Type value);

template <int = 0> __device__ int __reduce_add_sync(unsigned mask, int value);
template <int = 0> __device__ void __nanosleep(unsigned nanoseconds);
template <int = 0>
__device__ unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                    unsigned short value);

#endif
