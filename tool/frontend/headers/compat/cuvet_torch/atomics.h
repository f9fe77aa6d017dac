// What the headers for PyTorch's own kernels put in the global namespace. Programs that do without
// them may have their own.
#ifndef CUVET_TORCH_ATOMICS_H
#define CUVET_TORCH_ATOMICS_H

#include <cuvet_torch.h>

#define CUVET_ATOMIC(name)                                                                         \
  template <class T> __device__ T name(T *address, typename ::__cuvet::Identity<T>::Type value);
CUVET_ATOMIC(gpuAtomicAdd)
CUVET_ATOMIC(gpuAtomicAddNoReturn)
CUVET_ATOMIC(gpuAtomicMul)
CUVET_ATOMIC(gpuAtomicMax)
CUVET_ATOMIC(gpuAtomicMin)
#undef CUVET_ATOMIC

template <int = 0> __device__ at::Half atomicAdd(at::Half *address, at::Half value);
template <int = 0> __device__ at::BFloat16 atomicAdd(at::BFloat16 *address, at::BFloat16 value);
template <int = 0> __device__ void atomicAdd(uint8_t *address, uint8_t value);
template <int = 0> __device__ void atomicAdd(int8_t *address, int8_t value);
template <int = 0> __device__ void atomicAdd(int16_t *address, int16_t value);
template <int = 0> __device__ void atomicAdd(int64_t *address, int64_t value);
template <int = 0> __device__ void atomicAdd(bool *address, bool value);

#endif
