#include "runtime/cpu/libraries/Textures.h"

#include "runtime/cpu/memory/Buffers.h"

namespace cuvet::runtime::cpu {
namespace {

using __cuvet::Shape;

/// An object is its place here, plus 1. None is used again, so that a stale one is noticed.
auto &textures() { return lasting<std::vector<std::unique_ptr<Texture>>>(); }

cudaError_t describeMemory(const cudaResourceDesc &resource, Image &image) {
  const bool isLinear = resource.resType == cudaResourceTypeLinear;
  const auto &linear = resource.res.linear;
  const auto &pitched = resource.res.pitch2D;
  image = isLinear
              ? Image{addressOf(linear.devPtr), linear.desc, {}, linear.sizeInBytes, Shape::Linear}
              : Image{addressOf(pitched.devPtr),
                      pitched.desc,
                      {pitched.width, pitched.height, 0},
                      pitched.pitchInBytes};
  if (!isValid(image.format))
    return cudaErrorInvalidChannelDescriptor;
  if (isLinear)
    image.extent.width = linear.sizeInBytes / image.texelBytes();
  cudaDeviceProp most{};
  cudaGetDeviceProperties(&most, 0);
  const auto within = [](std::size_t size, std::size_t limit) { return size > 0 && size <= limit; };
  const bool fits = isLinear
                        ? image.extent.width <= static_cast<std::size_t>(most.maxTexture1DLinear)
                        : within(pitched.width, most.maxTexture2DLinear[0]) &&
                              within(pitched.height, most.maxTexture2DLinear[1]) &&
                              within(image.pitch, most.maxTexture2DLinear[2]) &&
                              image.pitch % most.texturePitchAlignment == 0 &&
                              pitched.width * image.texelBytes() <= image.pitch;
  return fits && buffers::at(image.start) && image.start % most.textureAlignment == 0
             ? cudaSuccess
             : cudaErrorInvalidValue;
}

cudaError_t describe(const cudaResourceDesc &resource, Image &image) {
  if (resource.resType == cudaResourceTypeLinear || resource.resType == cudaResourceTypePitch2D)
    return describeMemory(resource, image);
  if (resource.resType != cudaResourceTypeArray)
    return cudaErrorInvalidValue;
  if (!imageOf(resource.res.array.array))
    return cudaErrorInvalidResourceHandle;
  image = *imageOf(resource.res.array.array);
  return cudaSuccess;
}

cudaError_t settleSampling(const Call &call, Texture &texture) {
  cudaTextureDesc &sampling = texture.sampling;
  const Image &image = texture.image;
  const bool isCubemap = Shape{image.layout}.isCubemap();

  if (sampling.readMode == cudaReadModeNormalizedFloat &&
      (image.format.f == cudaChannelFormatKindFloat || image.format.x == 32))
    return cudaErrorInvalidNormSetting;
  if (sampling.filterMode == cudaFilterModeLinear && !texture.givesFloats())
    return cudaErrorInvalidFilterSetting;
  if (image.layout == Shape::Linear)
    sampling.filterMode = cudaFilterModePoint;
  if (sampling.sRGB)
    call.lacks("textures in sRGB");
  if (isCubemap && sampling.seamlessCubemap && sampling.filterMode == cudaFilterModeLinear)
    call.lacks("filtering across the faces of a cubemap");
  for (cudaTextureAddressMode &mode : sampling.addressMode)
    if ((!sampling.normalizedCoords && mode != cudaAddressModeBorder) ||
        (isCubemap && sampling.seamlessCubemap))
      mode = cudaAddressModeClamp;
  sampling.normalizedCoords |= isCubemap;
  return cudaSuccess;
}

/// A surface has no sampling.
cudaError_t create(const Call &call, cudaTextureObject_t *object, const cudaResourceDesc &resource,
                   const cudaTextureDesc *sampling) {
  Texture texture{resource, sampling ? *sampling : cudaTextureDesc{}, {}, !sampling};
  cudaError_t status = object ? describe(resource, texture.image) : cudaErrorInvalidValue;
  status = status ? status : settleSampling(call, texture);
  if (status == cudaSuccess) {
    textures().push_back(std::make_unique<Texture>(texture));
    *object = textures().size();
  }
  return status;
}

cudaError_t destroy(cudaTextureObject_t object, bool isSurface) {
  if (!textureOf(object, isSurface))
    return object == 0 ? cudaSuccess : cudaErrorInvalidValue;
  textures()[object - 1].reset();
  return cudaSuccess;
}

} // namespace

const Texture *textureOf(cudaTextureObject_t object, bool isSurface) {
  const Texture *texture = object - 1 < textures().size() ? textures()[object - 1].get() : nullptr;
  return texture && texture->isSurface == isSurface ? texture : nullptr;
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime::cpu;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
  return perform([&](Call &call) {
    if (view)
      call.lacks("resource views of textures");
    return resource && sampling ? create(call, object, *resource, sampling) : cudaErrorInvalidValue;
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object, const cudaResourceDesc *resource) {
  return perform([&](Call &call) {
    return resource && resource->resType == cudaResourceTypeArray
               ? create(call, object, *resource, nullptr)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  return perform([&](Call &) { return destroy(object, false); });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object) {
  return perform([&](Call &) { return destroy(object, true); });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t object) {
  return textureOf(object, false) ? answer(resource, textureOf(object, false)->resource)
                                  : accept(cudaErrorInvalidValue);
}
