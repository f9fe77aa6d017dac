// Functions, signatures and fields that CUDA 12 and 13 removed.
#ifndef CUVET_COMPAT_REMOVED_H
#define CUVET_COMPAT_REMOVED_H

#ifdef CUVET_BUILTIN_HEADERS
// With a toolkit, Clang's own headers have these.
__device__ int __all(int predicate);
__device__ int __any(int predicate);
__device__ unsigned __ballot(int predicate);

#define CUVET_SHUFFLES(T)                                                                          \
  __device__ T __shfl(T value, int lane, int width = 32);                                          \
  __device__ T __shfl_up(T value, unsigned distance, int width = 32);                              \
  __device__ T __shfl_down(T value, unsigned distance, int width = 32);                            \
  __device__ T __shfl_xor(T value, int laneBits, int width = 32);
CUVET_SHUFFLES(int)
CUVET_SHUFFLES(unsigned)
CUVET_SHUFFLES(long)
CUVET_SHUFFLES(unsigned long)
CUVET_SHUFFLES(long long)
CUVET_SHUFFLES(unsigned long long)
CUVET_SHUFFLES(float)
CUVET_SHUFFLES(double)
#undef CUVET_SHUFFLES
#endif

// A kernel could wait for the kernels it had launched.
template <int = 0> __device__ cudaError_t cudaDeviceSynchronize();

#if CUDART_VERSION >= 13000
extern "C" {
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
cudaError_t cudaThreadGetLimit(size_t *value, cudaLimit limit);
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value);
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache *preference);
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache preference);
cudaError_t cudaSetDoubleForDevice(double *value);
cudaError_t cudaSetDoubleForHost(double *value);
cudaError_t cudaLaunchCooperativeKernelMultiDevice(void *launches, unsigned count,
                                                   unsigned flags = 0);
}

// CUDA 12's signatures. As templates they lose where a call also fits CUDA 13's.
template <int = 0>
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice, int device);
template <int = 0>
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                 cudaStream_t stream = 0);
template <int = 0>
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count);
template <int = 0>
cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, size_t count,
                             cudaGraphNodeParams *parameters);
template <int = 0>
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              size_t *count);
template <int = 0>
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count);
template <int = 0>
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *others,
                                         size_t *count);
template <int = 0>
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *others,
                                           size_t *count);
template <int = 0>
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies, size_t *count);
template <int = 0>
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                size_t count, unsigned flags = 0);

// cuvet's own cuda.h and cudaDeviceProp already have what follows.
#ifndef CUVET_BUILTIN_HEADERS
template <int = 0> CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device);
template <int = 0>
CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t bytes, CUdevice device, CUstream stream);
template <int = 0>
CUresult cuMemAdvise(CUdeviceptr pointer, size_t bytes, CUmem_advise advice, CUdevice device);

// Fields cannot be added to the toolkit's structure, so its name now stands for a derived one.
struct cudaDevicePropWithRemovedFields : cudaDeviceProp {
  int clockRate, memoryClockRate, computeMode, deviceOverlap, kernelExecTimeoutEnabled;
  int maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
};
#define cudaDeviceProp cudaDevicePropWithRemovedFields
#endif
#endif

#endif
