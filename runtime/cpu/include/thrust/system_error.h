// What Thrust throws.
#ifndef CUVET_THRUST_SYSTEM_ERROR_H
#define CUVET_THRUST_SYSTEM_ERROR_H

#include "../cuda_runtime.h"

#include <string>
#include <system_error>

namespace thrust {
namespace system {
using std::error_category, std::error_code;

class system_error : public std::system_error {
public:
  using std::system_error::system_error;
};

inline const error_category &cuda_category() {
  static const struct : error_category {
    const char *name() const noexcept override { return "cuda"; }
    std::string message(int status) const override {
      return std::string(cudaGetErrorName(cudaError_t(status))) + ": " +
             cudaGetErrorString(cudaError_t(status));
    }
  } category;
  return category;
}
} // namespace system
using system::cuda_category, system::error_category, system::error_code, system::system_error;
} // namespace thrust

namespace __cuvet {
// Thrust takes the last error away, whatever the status.
inline void throwIfFailed(cudaError_t status, const char *what) {
  cudaGetLastError();
  if (status != cudaSuccess)
    throw thrust::system_error(status, thrust::cuda_category(), what);
}
} // namespace __cuvet

#endif
