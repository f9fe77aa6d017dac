// cuBLAS's routines on vectors. Sums are kept in a wider type, so that they are as near to the
// truth as a GPU's tree of additions.
#include "runtime/cpu/libraries/Blas.h"

#include <cmath>

namespace cuvet::runtime::cpu {
namespace {

/// A routine on one vector takes it for empty if its step is not positive.
template <class T> Vector<T> forwards(T *start, int count, int step) {
  return {start, step > 0 ? count : 0, step};
}

template <class T, class Compare>
cublasStatus_t findExtreme(BlasCall call, Vector<const T> x, int *result, Compare precedes) {
  return call.compute<int>(result, [=](const Routine &routine) {
    if (x.count == 0 || !routine.admit({x.as("x", Use::Read)}))
      return 0;
    int best = 0;
    for (int index = 1; index < x.count; ++index)
      if (precedes(std::abs(x[index]), std::abs(x[best])))
        best = index;
    return best + 1;
  });
}

template <class T> cublasStatus_t norm(BlasCall call, Vector<const T> x, T *result, bool isSquare) {
  return call.compute<T>(result, [=](const Routine &routine) {
    long double sum = 0;
    if (routine.admit({x.as("x", Use::Read)}))
      for (int index = 0; index < x.count; ++index)
        sum += isSquare ? static_cast<long double>(x[index]) * x[index] : std::abs(x[index]);
    return static_cast<T>(isSquare ? std::sqrt(sum) : sum);
  });
}

template <class T>
cublasStatus_t dot(BlasCall call, Vector<const T> x, Vector<const T> y, T *result) {
  return call.compute<T>(result, [=](const Routine &routine) {
    long double sum = 0;
    if (routine.admit({x.as("x", Use::Read), y.as("y", Use::Read)}))
      for (int index = 0; index < x.count; ++index)
        sum += static_cast<long double>(x[index]) * y[index];
    return static_cast<T>(sum);
  });
}

template <class T>
cublasStatus_t axpy(BlasCall call, const T *factor, Vector<const T> x, Vector<T> y) {
  return call.run([=, alpha = call.factor("alpha", factor)](const Routine &routine) {
    if (const T scale = alpha.in(routine).value_or(0);
        scale != 0 && routine.admit({x.as("x", Use::Read), y.as("y", Use::Update)}))
      for (int index = 0; index < x.count; ++index)
        y[index] = std::fma(scale, x[index], y[index]);
  });
}

template <class T> cublasStatus_t scale(BlasCall call, const T *factor, Vector<T> x) {
  return call.run([=, alpha = call.factor("alpha", factor)](const Routine &routine) {
    if (const auto by = alpha.in(routine); by && routine.admit({x.as("x", Use::Update)}))
      for (int index = 0; index < x.count; ++index)
        x[index] *= *by;
  });
}

template <class T> cublasStatus_t copyVector(BlasCall call, Vector<const T> x, Vector<T> y) {
  return call.run([=](const Routine &routine) {
    if (routine.admit({x.as("x", Use::Read), y.as("y", Use::Write)}))
      for (int index = 0; index < x.count; ++index)
        y[index] = x[index];
  });
}

template <class T> cublasStatus_t swapVectors(BlasCall call, Vector<T> x, Vector<T> y) {
  return call.run([=](const Routine &routine) {
    if (routine.admit({x.as("x", Use::Update), y.as("y", Use::Update)}))
      for (int index = 0; index < x.count; ++index)
        std::swap(x[index], y[index]);
  });
}

} // namespace
} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime::cpu;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_ROUTINE(name, ...) cublasStatus_t name##_v2(cublasHandle_t handle, int n, __VA_ARGS__)
#define CUVET_ROUTINES(T, upper, lower)                                                            \
  CUVET_ROUTINE(cublasI##lower##amax, const T *x, int incx, int *index) {                          \
    return findExtreme({CUVET_ENTRY, handle}, forwards(x, n, incx), index, std::greater());        \
  }                                                                                                \
  CUVET_ROUTINE(cublasI##lower##amin, const T *x, int incx, int *index) {                          \
    return findExtreme({CUVET_ENTRY, handle}, forwards(x, n, incx), index, std::less());           \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##asum, const T *x, int incx, T *result) {                            \
    return norm({CUVET_ENTRY, handle}, forwards(x, n, incx), result, false);                       \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##nrm2, const T *x, int incx, T *result) {                            \
    return norm({CUVET_ENTRY, handle}, forwards(x, n, incx), result, true);                        \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##dot, const T *x, int incx, const T *y, int incy, T *result) {       \
    return dot<T>({CUVET_ENTRY, handle}, {x, n, incx}, {y, n, incy}, result);                      \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##axpy, const T *alpha, const T *x, int incx, T *y, int incy) {       \
    return axpy<T>({CUVET_ENTRY, handle}, alpha, {x, n, incx}, {y, n, incy});                      \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##scal, const T *alpha, T *x, int incx) {                             \
    return scale({CUVET_ENTRY, handle}, alpha, forwards(x, n, incx));                              \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##copy, const T *x, int incx, T *y, int incy) {                       \
    return copyVector<T>({CUVET_ENTRY, handle}, {x, n, incx}, {y, n, incy});                       \
  }                                                                                                \
  CUVET_ROUTINE(cublas##upper##swap, T *x, int incx, T *y, int incy) {                             \
    return swapVectors<T>({CUVET_ENTRY, handle}, {x, n, incx}, {y, n, incy});                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUVET_ROUTINES(float, S, s)
CUVET_ROUTINES(double, D, d)
