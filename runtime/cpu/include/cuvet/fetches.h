// The bodies of the templates that arrays.h and textures.h declare.
#ifndef CUVET_FETCHES_H
#define CUVET_FETCHES_H

#include "device.h"
#include "textures.h"

namespace __cuvet {

struct Shape {
  enum Layout { Plain, Linear, Layered, Cubemap, LayeredCubemap } layout;
  int axes;

  bool isCubemap() const { return layout == Cubemap || layout == LayeredCubemap; }
};

// Gives four channels of 32 bits, which are floats if the texture is read as floats.
uint4 fetch(cudaTextureObject_t object, Shape shape, float x, float y, float z, int layer);
uint4 gather(cudaTextureObject_t object, float x, float y, int channel);
// Moves bytes between a value and a surface, on which x counts bytes.
void transfer(cudaSurfaceObject_t object, Shape shape, int3 position, cudaSurfaceBoundaryMode mode,
              void *value, size_t bytes, bool isWrite);

template <class T> decltype(T::x) channelOf(int);
template <class T> T channelOf(long);

template <class T> CUVET_INLINE T texel(uint4 channels) {
  using Channel = decltype(channelOf<T>(0));
  static_assert(!__is_class(Channel) && sizeof(Channel) <= 4,
                "a texture cannot be read as this type");
  const auto convert = [](unsigned bits) { return reinterpreted<Channel>(bits); };
  if constexpr (!__is_class(T))
    return convert(channels.x);
  else if constexpr (sizeof(T) == sizeof(Channel))
    return {convert(channels.x)};
  else if constexpr (sizeof(T) == 2 * sizeof(Channel))
    return {convert(channels.x), convert(channels.y)};
  else
    return {convert(channels.x), convert(channels.y), convert(channels.z), convert(channels.w)};
}

} // namespace __cuvet

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Channel = decltype(__cuvet::channelOf<T>(0));
  constexpr int count = sizeof(T) / sizeof(Channel), bits = 8 * sizeof(Channel);
  if constexpr (__is_class(Channel) || bits > 32 || count == 3 || count > 4)
    return {0, 0, 0, 0, cudaChannelFormatKindNone};
  else
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,
            Channel(0.5) != 0 ? cudaChannelFormatKindFloat
            : Channel(-1) < 0 ? cudaChannelFormatKindSigned
                              : cudaChannelFormatKindUnsigned};
}

#define CUVET_LIST(...) __VA_ARGS__
#define CUVET_READ(name, parameters, arguments, ...)                                               \
  template <class T> CUVET_INLINE T name(unsigned long long object, CUVET_LIST parameters) {       \
    __VA_ARGS__                                                                                    \
  }                                                                                                \
  template <class T>                                                                               \
  CUVET_INLINE void name(T *result, unsigned long long object, CUVET_LIST parameters) {            \
    *result = name<T>(object, CUVET_LIST arguments);                                               \
  }
#define CUVET_TEXTURE(name, parameters, arguments, layout, axes, ...)                              \
  CUVET_READ(name, parameters, arguments,                                                          \
             return __cuvet::texel<T>(                                                             \
                 __cuvet::fetch(object, {__cuvet::Shape::layout, axes}, __VA_ARGS__));)
#define CUVET_SURFACE(name, parameters, arguments, layout, axes, ...)                              \
  CUVET_READ(name##read, (CUVET_LIST parameters, cudaSurfaceBoundaryMode mode),                    \
             (CUVET_LIST arguments, mode), T value;                                                \
             __cuvet::transfer(object, {__cuvet::Shape::layout, axes}, {__VA_ARGS__}, mode,        \
                               &value, sizeof(T), false);                                          \
             return value;)                                                                        \
  template <class T>                                                                               \
  CUVET_INLINE void name##write(T value, cudaSurfaceObject_t object, CUVET_LIST parameters,        \
                                cudaSurfaceBoundaryMode mode) {                                    \
    __cuvet::transfer(object, {__cuvet::Shape::layout, axes}, {__VA_ARGS__}, mode, &value,         \
                      sizeof(T), true);                                                            \
  }

// Linear memory is indexed by the layer, which is an integer. A texture has only one level of
// detail.
CUVET_TEXTURE(tex1Dfetch, (int x), (x), Linear, 1, 0, 0, 0, x)
CUVET_TEXTURE(tex1D, (float x), (x), Plain, 1, x, 0, 0, 0)
CUVET_TEXTURE(tex2D, (float x, float y), (x, y), Plain, 2, x, y, 0, 0)
CUVET_TEXTURE(tex3D, (float x, float y, float z), (x, y, z), Plain, 3, x, y, z, 0)
CUVET_TEXTURE(tex1DLod, (float x, float), (x, 0), Plain, 1, x, 0, 0, 0)
CUVET_TEXTURE(tex2DLod, (float x, float y, float), (x, y, 0), Plain, 2, x, y, 0, 0)
CUVET_TEXTURE(tex3DLod, (float x, float y, float z, float), (x, y, z, 0), Plain, 3, x, y, z, 0)
CUVET_TEXTURE(tex1DLayered, (float x, int layer), (x, layer), Layered, 1, x, 0, 0, layer)
CUVET_TEXTURE(tex2DLayered, (float x, float y, int layer), (x, y, layer), Layered, 2, x, y, 0,
              layer)
CUVET_TEXTURE(texCubemap, (float x, float y, float z), (x, y, z), Cubemap, 2, x, y, z, 0)
CUVET_TEXTURE(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z, layer),
              LayeredCubemap, 2, x, y, z, layer)
CUVET_READ(tex2Dgather, (float x, float y, int channel), (x, y, channel),
           return __cuvet::texel<T>(__cuvet::gather(object, x, y, channel));)
CUVET_READ(tex2DGrad, (float x, float y, float2, float2), (x, y, {}, {}),
           __cuvet::lacks("tex2DGrad");)
CUVET_SURFACE(surf1D, (int x), (x), Plain, 1, x, 0, 0)
CUVET_SURFACE(surf2D, (int x, int y), (x, y), Plain, 2, x, y, 0)
CUVET_SURFACE(surf3D, (int x, int y, int z), (x, y, z), Plain, 3, x, y, z)
CUVET_SURFACE(surf1DLayered, (int x, int layer), (x, layer), Layered, 1, x, 0, layer)
CUVET_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer), Layered, 2, x, y, layer)
CUVET_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face), Cubemap, 2, x, y, face)

#undef CUVET_LIST
#undef CUVET_READ
#undef CUVET_TEXTURE
#undef CUVET_SURFACE

#endif
