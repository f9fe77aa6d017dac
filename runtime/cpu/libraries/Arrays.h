// The memory behind textures and surfaces.
#pragma once

#include "runtime/cpu/api/Device.h"

namespace cuvet::runtime::cpu {

/// A CUDA array, or plain memory that a texture views as one. An array's handle is its start.
struct Image {
  Address start = 0;
  cudaChannelFormatDesc format{};
  /// In texels, with 0 for an axis that it lacks. The depth also counts layers and faces.
  cudaExtent extent{};
  std::uint64_t pitch = 0;
  __cuvet::Shape::Layout layout = __cuvet::Shape::Plain;
  unsigned flags = 0;

  [[nodiscard]] unsigned texelBytes() const {
    return (format.x + format.y + format.z + format.w) / 8;
  }
  /// Each is at least 1.
  [[nodiscard]] std::array<std::int64_t, 3> sizes() const {
    const auto size = [](std::int64_t given) { return std::max<std::int64_t>(given, 1); };
    return {size(extent.width), size(extent.height), size(extent.depth)};
  }
  [[nodiscard]] Address rowAt(std::int64_t y, std::int64_t z) const {
    return start + (((z * sizes()[1]) + y) * pitch);
  }
};

bool isValid(const cudaChannelFormatDesc &format);
/// Null unless the handle is that of an array that has not been freed.
const Image *imageOf(cudaArray_const_t array);

} // namespace cuvet::runtime::cpu
