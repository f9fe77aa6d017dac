// Texture and surface references, which CUDA 12 removed.
#ifndef CUVET_COMPAT_TEXTURE_REFERENCES_H
#define CUVET_COMPAT_TEXTURE_REFERENCES_H

#include "nvcc.h"

struct textureReference {
  int normalized;
  cudaTextureFilterMode filterMode;
  cudaTextureAddressMode addressMode[3];
  cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  int __padding[14];
};

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
};

// The attributes let both host and device code name a global of these types.
template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  texture() = default;
  texture(int normalized, cudaTextureFilterMode filter = cudaFilterModePoint,
          cudaTextureAddressMode address = cudaAddressModeClamp);
};

template <class T, int Shape = cudaSurfaceType1D>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {};

extern "C" {
cudaError_t cudaBindTexture(size_t *offset, const textureReference *reference, const void *pointer,
                            const cudaChannelFormatDesc *format, size_t bytes = UINT_MAX);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference *reference,
                              const void *pointer, const cudaChannelFormatDesc *format,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference *reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
cudaError_t cudaBindSurfaceToArray(const surfaceReference *reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc *format);
cudaError_t cudaUnbindTexture(const textureReference *reference);
cudaError_t cudaGetTextureReference(const textureReference **reference, const void *symbol);
}

cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *pointer,
                            size_t bytes = UINT_MAX);
cudaError_t cudaBindTexture(size_t *offset, const textureReference &reference, const void *pointer,
                            const cudaChannelFormatDesc &format, size_t bytes = UINT_MAX);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                              const void *pointer, size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTexture2D(size_t *offset, const textureReference &reference,
                              const void *pointer, const cudaChannelFormatDesc &format,
                              size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array);
cudaError_t cudaBindTextureToArray(const textureReference &reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &format);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference, cudaArray_const_t array);
cudaError_t cudaBindSurfaceToArray(const surfaceReference &reference, cudaArray_const_t array,
                                   const cudaChannelFormatDesc &format);
cudaError_t cudaUnbindTexture(const textureReference &reference);

namespace __cuvet {
template <size_t Channels> struct Floats : Identity<float> {};
template <> struct Floats<2> : Identity<float2> {};
template <> struct Floats<4> : Identity<float4> {};

// What a fetch returns: the element, or one float for each of its channels.
template <class T, cudaTextureReadMode Mode, bool = __is_class(T)> struct Texel : Identity<T> {};
template <class T> struct Texel<T, cudaReadModeNormalizedFloat, false> : Floats<1> {};
template <class T>
struct Texel<T, cudaReadModeNormalizedFloat, true> : Floats<sizeof(T) / sizeof(T::x)> {};
} // namespace __cuvet

#define CUVET_TEXTURE(name, ...)                                                                   \
  template <class T, int Shape, cudaTextureReadMode Mode>                                          \
  __device__ typename __cuvet::Texel<T, Mode>::Type name(texture<T, Shape, Mode> reference,        \
                                                         __VA_ARGS__);
#define CUVET_SURFACE(name, ...)                                                                   \
  template <class T, int Shape>                                                                    \
  __device__ T name##read(surface<void, Shape> reference, __VA_ARGS__,                             \
                          cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);                    \
  template <class T, int Shape>                                                                    \
  __device__ void name##read(T *result, surface<void, Shape> reference, __VA_ARGS__,               \
                             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);                 \
  template <class T, int Shape>                                                                    \
  __device__ void name##write(T value, surface<void, Shape> reference, __VA_ARGS__,                \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);

CUVET_TEXTURE(tex1Dfetch, int x)
CUVET_TEXTURE(tex1D, float x)
CUVET_TEXTURE(tex2D, float x, float y)
CUVET_TEXTURE(tex3D, float x, float y, float z)
CUVET_TEXTURE(tex1DLayered, float x, int layer)
CUVET_TEXTURE(tex2DLayered, float x, float y, int layer)
CUVET_TEXTURE(tex2DLod, float x, float y, float level)
CUVET_TEXTURE(texCubemap, float x, float y, float z)
CUVET_SURFACE(surf1D, int x)
CUVET_SURFACE(surf2D, int x, int y)
CUVET_SURFACE(surf3D, int x, int y, int z)

#undef CUVET_TEXTURE
#undef CUVET_SURFACE

#endif
