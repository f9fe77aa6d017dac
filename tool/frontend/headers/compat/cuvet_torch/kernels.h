// The loops and the shuffles of PyTorch's own kernels.
#ifndef CUVET_TORCH_KERNELS_H
#define CUVET_TORCH_KERNELS_H

#include <cuvet_torch/atomics.h>

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                                         \
  int64_t _i_n_d_e_x = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;                             \
  for (Index i = _i_n_d_e_x; _i_n_d_e_x < (n); _i_n_d_e_x += blockDim.x * gridDim.x, i = _i_n_d_e_x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)

#define CUVET_SHUFFLE(NAME, name)                                                                  \
  template <class T>                                                                               \
  __device__ T NAME(T value, int lane, int width = 32, unsigned mask = 0xffffffff) {               \
    return name(mask, at::opmath_type<T>(value), lane, width);                                     \
  }
CUVET_SHUFFLE(WARP_SHFL, __shfl_sync)
CUVET_SHUFFLE(WARP_SHFL_XOR, __shfl_xor_sync)
CUVET_SHUFFLE(WARP_SHFL_UP, __shfl_up_sync)
CUVET_SHUFFLE(WARP_SHFL_DOWN, __shfl_down_sync)
#undef CUVET_SHUFFLE
inline __device__ unsigned WARP_BALLOT(int predicate, unsigned mask = 0xffffffff) {
  return __ballot_sync(mask, predicate);
}
inline __device__ unsigned ACTIVE_MASK() { return __activemask(); }

#endif
