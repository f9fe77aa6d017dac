// What cuBLAS's routines share: the handle, the checks of sizes, and scalars on either side.
#pragma once

#include "runtime/cpu/libraries/Operands.h"

#include <cublas_api.h>

// NOLINTNEXTLINE(readability-identifier-naming): cuBLAS's name
struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
};

namespace cuvet::runtime::cpu {

/// A factor such as alpha. One on the host is read during the call, and one on the device when the
/// work runs.
template <class T> struct Factor {
  [[nodiscard]] std::optional<T> in(const Routine &routine) const {
    if (!onDevice)
      return value;
    return routine.admit({{name, Use::Read, onDevice, 1}}) ? std::optional(*onDevice)
                                                           : std::nullopt;
  }

  const char *name = nullptr;
  const T *onDevice = nullptr;
  T value{};
};

/// Keeps the first error. After one, the other steps do nothing.
class BlasCall : public LibraryCall {
public:
  BlasCall(Entry entry, cublasHandle_t handle);

  void require(bool holds, const std::string &problem);
  void requireSizes(std::initializer_list<int> sizes);
  void requireOperation(cublasOperation_t operation);
  void requireLeading(const char *matrix, int leading, int rows);

  template <class T> Factor<T> factor(const char *name, const T *pointer) {
    require(pointer != nullptr, join("'", name, "' is a null pointer"));
    if (status != CUBLAS_STATUS_SUCCESS || context->pointerMode == CUBLAS_POINTER_MODE_DEVICE)
      return {name, pointer};
    touch(pointer, sizeof(T), Touch::Kind::Read);
    return {name, nullptr, *pointer};
  }

  cublasStatus_t run(std::function<void(const Routine &)> work);

  /// Runs work that gives one number. If that goes to the host, the call waits.
  template <class T>
  cublasStatus_t compute(T *result, const std::function<T(const Routine &)> &work) {
    require(result != nullptr, "'result' is a null pointer");
    if (status != CUBLAS_STATUS_SUCCESS || context->pointerMode == CUBLAS_POINTER_MODE_DEVICE)
      return run([=](const Routine &routine) {
        if (const T value = work(routine); routine.admit({{"result", Use::Write, result, 1}}))
          *result = value;
      });
    const auto value = std::make_shared<T>();
    if (run([=](const Routine &routine) { *value = work(routine); }) != CUBLAS_STATUS_SUCCESS ||
        waitFor(context->stream) != cudaSuccess)
      return CUBLAS_STATUS_EXECUTION_FAILED;
    touch(result, sizeof(T), Touch::Kind::Write);
    *result = *value;
    return status;
  }

  cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
  /// Null if the handle is none.
  cublasContext *context;
};

/// With a negative step, the first element is the last in memory.
template <class T> struct Vector {
  Vector(T *start, int count, int step) : start(start), count(std::max(count, 0)), step(step) {}

  T &operator[](std::int64_t index) const {
    return start[(step < 0 ? index + 1 - count : index) * step];
  }
  [[nodiscard]] Operand as(const char *name, Use use) const {
    return {name,
            use,
            start,
            1,
            static_cast<std::uint64_t>(step == 0 ? count > 0 : count),
            static_cast<std::uint64_t>(std::abs(step))};
  }

  T *start;
  std::int64_t count;
  std::int64_t step;
};

} // namespace cuvet::runtime::cpu
