// PyTorch's namespaces, qualifiers and checks.

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 10
#define TORCH_VERSION_PATCH 0
#define TORCH_VERSION "2.10.0"
#define TORCH_VERSION_2_10_0 0x020a000000000000ULL
#define TORCH_ABI_VERSION TORCH_VERSION_2_10_0
#define TORCH_FEATURE_VERSION TORCH_VERSION_2_10_0

namespace c10 {
namespace cuda {}
} // namespace c10
namespace at {
using namespace c10;
namespace cuda {
using namespace c10::cuda;
}
} // namespace at
namespace torch {
using namespace at;
namespace headeronly {
using namespace c10;
}
} // namespace torch

namespace __cuvet {
[[noreturn]] __host__ __device__ void fail();
template <class T> __host__ __device__ T any();
} // namespace __cuvet

#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_UNUSED __attribute__((unused))
#define C10_RESTRICT __restrict
#define C10_NOINLINE
#define C10_ALWAYS_INLINE inline
#define C10_HOST __host__
#define C10_DEVICE __device__
#define C10_HOST_DEVICE __host__ __device__
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_WARP_SIZE 32
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads, blocks)
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)

// The messages are left out.
#define TORCH_CHECK(condition, ...)                                                                \
  if (!(condition)) {                                                                              \
    ::__cuvet::fail();                                                                             \
  }
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define AT_ASSERTM(condition, ...)                                                                 \
  do {                                                                                             \
    TORCH_CHECK(condition)                                                                         \
  } while (false)
#define AT_ASSERT AT_ASSERTM
#define AT_ERROR(...) ::__cuvet::fail()
#define C10_THROW_ERROR AT_ERROR
#define TORCH_WARN(...)
#define TORCH_WARN_ONCE(...)
#define CUVET_COMPARE(a, op, b)                                                                    \
  if (!((a)op(b)))                                                                                 \
  ::__cuvet::fail(), std::cerr
#define TORCH_CHECK_EQ(a, b) CUVET_COMPARE(a, ==, b)
#define TORCH_CHECK_NE(a, b) CUVET_COMPARE(a, !=, b)
#define TORCH_CHECK_LT(a, b) CUVET_COMPARE(a, <, b)
#define TORCH_CHECK_LE(a, b) CUVET_COMPARE(a, <=, b)
#define TORCH_CHECK_GT(a, b) CUVET_COMPARE(a, >, b)
#define TORCH_CHECK_GE(a, b) CUVET_COMPARE(a, >=, b)
#ifndef CHECK
#define CHECK(condition) CUVET_COMPARE(bool(condition), ==, true)
#endif
#ifndef LOG
#define LOG(severity) std::cerr
#endif

#define C10_CUDA_CHECK(...) AT_ASSERTM((__VA_ARGS__) == 0)
#define C10_CUDA_CHECK_WARN C10_CUDA_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define AT_CUDNN_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define TORCH_ERROR_CODE_CHECK(...) TORCH_CHECK((__VA_ARGS__) == 0)
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
