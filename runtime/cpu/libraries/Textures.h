// Texture and surface objects.
#pragma once

#include "runtime/cpu/libraries/Arrays.h"

namespace cuvet::runtime::cpu {

struct Texture {
  cudaResourceDesc resource{};
  /// The address modes are those that take effect.
  cudaTextureDesc sampling{};
  Image image;
  bool isSurface = false;

  [[nodiscard]] bool givesFloats() const {
    return image.format.f == cudaChannelFormatKindFloat ||
           sampling.readMode == cudaReadModeNormalizedFloat;
  }
};

/// Null unless it is an object of that kind that has not been destroyed. A kernel may ask, since no
/// call of the API is made while one runs.
const Texture *textureOf(cudaTextureObject_t object, bool isSurface);

} // namespace cuvet::runtime::cpu
