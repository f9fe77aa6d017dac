// Copying and filling memory.
#ifndef CUVET_COPIES_H
#define CUVET_COPIES_H

#include "memory.h"

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

struct cudaMemcpy3DPeerParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  int srcDevice;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  int dstDevice;
  cudaExtent extent;
};

// Declares a function and its Async form, which also takes a stream.
#define CUVET_WITH_ASYNC(name, ...)                                                                \
  cudaError_t name(__VA_ARGS__);                                                                   \
  __host__ __device__ cudaError_t name##Async(__VA_ARGS__, cudaStream_t stream = 0);

extern "C" {
CUVET_WITH_ASYNC(cudaMemcpy, void *destination, const void *source, size_t bytes,
                 cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemcpy2D, void *destination, size_t destinationPitch, const void *source,
                 size_t sourcePitch, size_t rowBytes, size_t rows, cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemcpy3D, const cudaMemcpy3DParms *copy)
CUVET_WITH_ASYNC(cudaMemcpyPeer, void *destination, int destinationDevice, const void *source,
                 int sourceDevice, size_t bytes)
CUVET_WITH_ASYNC(cudaMemcpy3DPeer, const cudaMemcpy3DPeerParms *copy)
CUVET_WITH_ASYNC(cudaMemcpyToArray, cudaArray_t destination, size_t x, size_t y, const void *source,
                 size_t bytes, cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemcpyFromArray, void *destination, cudaArray_const_t source, size_t x,
                 size_t y, size_t bytes, cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemcpy2DToArray, cudaArray_t destination, size_t x, size_t y,
                 const void *source, size_t sourcePitch, size_t rowBytes, size_t rows,
                 cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemcpy2DFromArray, void *destination, size_t destinationPitch,
                 cudaArray_const_t source, size_t x, size_t y, size_t rowBytes, size_t rows,
                 cudaMemcpyKind kind)
CUVET_WITH_ASYNC(cudaMemset, void *destination, int value, size_t bytes)
CUVET_WITH_ASYNC(cudaMemset2D, void *destination, size_t pitch, int value, size_t rowBytes,
                 size_t rows)
CUVET_WITH_ASYNC(cudaMemset3D, cudaPitchedPtr destination, int value, cudaExtent extent)

cudaError_t cudaMemcpyArrayToArray(cudaArray_t destination, size_t destinationX,
                                   size_t destinationY, cudaArray_const_t source, size_t sourceX,
                                   size_t sourceY, size_t bytes,
                                   cudaMemcpyKind kind = cudaMemcpyDeviceToDevice);
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t destination, size_t destinationX,
                                     size_t destinationY, cudaArray_const_t source, size_t sourceX,
                                     size_t sourceY, size_t rowBytes, size_t rows,
                                     cudaMemcpyKind kind = cudaMemcpyDeviceToDevice);

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *source, size_t bytes,
                               size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice);
cudaError_t cudaMemcpyFromSymbol(void *destination, const void *symbol, size_t bytes,
                                 size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *source, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream = 0);
cudaError_t cudaMemcpyFromSymbolAsync(void *destination, const void *symbol, size_t bytes,
                                      size_t offset, cudaMemcpyKind kind, cudaStream_t stream = 0);
}

#undef CUVET_WITH_ASYNC

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *source, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol((const void *)&symbol, source, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *destination, const T &symbol, size_t bytes,
                                 size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(destination, (const void *)&symbol, bytes, offset, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *source, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0) {
  return cudaMemcpyToSymbolAsync((const void *)&symbol, source, bytes, offset, kind, stream);
}
template <class T>
cudaError_t
cudaMemcpyFromSymbolAsync(void *destination, const T &symbol, size_t bytes, size_t offset = 0,
                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
  return cudaMemcpyFromSymbolAsync(destination, (const void *)&symbol, bytes, offset, kind, stream);
}

#endif
