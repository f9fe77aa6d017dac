// Texture and surface objects.
#ifndef CUVET_TEXTURES_H
#define CUVET_TEXTURES_H

#include "arrays.h"
#include "vectors.h"

#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3
#define cudaTextureTypeCubemap 12
#define cudaTextureType1DLayered 241
#define cudaTextureType2DLayered 242
#define cudaTextureTypeCubemapLayered 252
#define cudaSurfaceType1D 1
#define cudaSurfaceType2D 2
#define cudaSurfaceType3D 3
#define cudaSurfaceType1DLayered 241
#define cudaSurfaceType2DLayered 242

enum cudaTextureAddressMode {
  cudaAddressModeWrap,
  cudaAddressModeClamp,
  cudaAddressModeMirror,
  cudaAddressModeBorder
};

enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };

enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };

enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

enum cudaResourceType {
  cudaResourceTypeArray,
  cudaResourceTypeMipmappedArray,
  cudaResourceTypeLinear,
  cudaResourceTypePitch2D
};

enum cudaResourceViewFormat {
  cudaResViewFormatNone,
  cudaResViewFormatUnsignedChar1,
  cudaResViewFormatUnsignedChar2,
  cudaResViewFormatUnsignedChar4,
  cudaResViewFormatFloat1 = 22,
  cudaResViewFormatFloat2,
  cudaResViewFormatFloat4
};

struct cudaResourceDesc {
  cudaResourceType resType;
  union {
    struct {
      cudaArray_t array;
    } array;
    struct {
      cudaMipmappedArray_t mipmap;
    } mipmap;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      cudaChannelFormatDesc desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
    struct {
      int reserved[32];
    } reserved;
  } res;
  unsigned flags;
};

struct cudaResourceViewDesc {
  cudaResourceViewFormat format;
  size_t width, height, depth;
  unsigned firstMipmapLevel, lastMipmapLevel, firstLayer, lastLayer, reserved[16];
};

struct cudaTextureDesc {
  cudaTextureAddressMode addressMode[3];
  cudaTextureFilterMode filterMode;
  cudaTextureReadMode readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
};

extern "C" {
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object);
cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t object);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object);
}

// Each read either returns its value or stores it through a first parameter.
#define CUVET_READ(name, ...)                                                                      \
  template <class T> __device__ T name(__VA_ARGS__);                                               \
  template <class T> __device__ void name(T *result, __VA_ARGS__);
#define CUVET_TEXTURE(name, ...) CUVET_READ(name, cudaTextureObject_t object, __VA_ARGS__)
#define CUVET_SURFACE(name, ...)                                                                   \
  CUVET_READ(name##read, cudaSurfaceObject_t object, __VA_ARGS__,                                  \
             cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap)                                  \
  template <class T>                                                                               \
  __device__ void name##write(T value, cudaSurfaceObject_t object, __VA_ARGS__,                    \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap);

CUVET_TEXTURE(tex1Dfetch, int x)
CUVET_TEXTURE(tex1D, float x)
CUVET_TEXTURE(tex2D, float x, float y)
CUVET_TEXTURE(tex3D, float x, float y, float z)
CUVET_TEXTURE(tex1DLayered, float x, int layer)
CUVET_TEXTURE(tex2DLayered, float x, float y, int layer)
CUVET_TEXTURE(tex1DLod, float x, float level)
CUVET_TEXTURE(tex2DLod, float x, float y, float level)
CUVET_TEXTURE(tex3DLod, float x, float y, float z, float level)
CUVET_TEXTURE(tex2DGrad, float x, float y, float2 alongX, float2 alongY)
CUVET_TEXTURE(tex2Dgather, float x, float y, int component = 0)
CUVET_TEXTURE(texCubemap, float x, float y, float z)
CUVET_TEXTURE(texCubemapLayered, float x, float y, float z, int layer)
CUVET_SURFACE(surf1D, int x)
CUVET_SURFACE(surf2D, int x, int y)
CUVET_SURFACE(surf3D, int x, int y, int z)
CUVET_SURFACE(surf1DLayered, int x, int layer)
CUVET_SURFACE(surf2DLayered, int x, int y, int layer)
CUVET_SURFACE(surfCubemap, int x, int y, int face)

#undef CUVET_READ
#undef CUVET_TEXTURE
#undef CUVET_SURFACE

#endif
