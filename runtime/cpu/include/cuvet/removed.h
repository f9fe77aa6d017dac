// The calls of earlier toolkits that courses still use, in terms of today's.
#ifndef CUVET_REMOVED_H
#define CUVET_REMOVED_H

#include "devices.h"
#include "graphs.h"

CUVET_INLINE cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
CUVET_INLINE cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
CUVET_INLINE cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
CUVET_INLINE cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference) {
  return cudaDeviceSetCacheConfig(preference);
}

namespace __cuvet {
inline cudaMemLocation locationOf(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
} // namespace __cuvet

CUVET_INLINE cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                       int device) {
  return cudaMemAdvise(pointer, bytes, advice, __cuvet::locationOf(device));
}
CUVET_INLINE cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                              cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(pointer, bytes, __cuvet::locationOf(device), 0, stream);
}
CUVET_INLINE cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                  const cudaGraphNode_t *to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}

#endif
