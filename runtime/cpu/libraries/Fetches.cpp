// A kernel's reads of textures, by the formulas of the programming guide's "Texture Fetching", and
// its reads and writes of surfaces.
#include "runtime/cpu/hooks/Hooks.h"
#include "runtime/cpu/libraries/Textures.h"

#include <cuvet/narrow_floats.h>

#include <bit>
#include <cmath>
#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

using __cuvet::Shape;
using Texel = std::array<std::uint32_t, 4>;
using Index = std::array<std::int64_t, 3>;

constexpr int faces = 6;
/// A filter's weights have 8 bits of fraction.
constexpr int weightBits = 8;
constexpr int wholeWeight = 1 << weightBits;

[[noreturn]] void refuseUndefined(Address code, const char *what) {
  workerFor(code).runAlone();
  refuse(siteOfCall(code), join("a result for ", what, ", which CUDA leaves undefined"));
}

const Texture &textureFor(cudaTextureObject_t object, Shape shape, bool isSurface, Address code) {
  workerFor(code);
  const Texture *texture = textureOf(object, isSurface);
  if (!texture)
    refuseUndefined(code, "a texture or surface object that does not exist");
  const Index sizes = texture->image.sizes();
  if (shape.layout != texture->image.layout || (shape.axes < 2 && sizes[1] > 1) ||
      (shape.axes < 3 && shape.layout == Shape::Plain && sizes[2] > 1))
    refuseUndefined(code, "a function that is not for the shape of its texture or surface");
  return *texture;
}

std::uint32_t decode(const Texture &texture, Address address) {
  const cudaChannelFormatDesc &format = texture.image.format;
  std::uint32_t bits = 0;
  std::memcpy(&bits, pointerTo(address), format.x / 8);
  if (format.x == 32)
    return bits;
  if (format.f == cudaChannelFormatKindFloat)
    return std::bit_cast<std::uint32_t>(__cuvet::widened(bits, 10));
  const int most = (1 << (format.f == cudaChannelFormatKindSigned ? format.x - 1 : format.x)) - 1;
  const int value = static_cast<int>(bits) > most ? bits - (1U << format.x) : bits;
  return texture.givesFloats()
             ? std::bit_cast<std::uint32_t>(std::max(static_cast<float>(value) / most, -1.0F))
             : value;
}

/// Negative for the border.
std::int64_t addressed(std::int64_t index, std::int64_t size, cudaTextureAddressMode mode) {
  if (index >= 0 && index < size)
    return index;
  if (mode == cudaAddressModeBorder || mode == cudaAddressModeClamp)
    return mode == cudaAddressModeBorder ? -1 : std::clamp<std::int64_t>(index, 0, size - 1);
  const std::int64_t period = mode == cudaAddressModeMirror ? 2 * size : size;
  const std::int64_t place = ((index % period) + period) % period;
  return place < size ? place : period - 1 - place;
}

struct Sampler {
  /// The address modes apply to the first `axes` of the index.
  [[nodiscard]] Texel texelAt(Index index) const {
    const Image &image = texture.image;
    const unsigned channelBytes = image.format.x / 8;
    bool isBorder = false;
    for (int axis = 0; axis < axes; ++axis) {
      index[axis] = addressed(index[axis], image.sizes()[axis], texture.sampling.addressMode[axis]);
      isBorder |= index[axis] < 0;
    }
    const Address address = image.rowAt(index[1], index[2]) + (index[0] * image.texelBytes());
    if (!isBorder)
      touch(pointerTo(address), image.texelBytes(), code, Touch::Kind::Read);
    Texel channels{};
    for (std::size_t channel = 0; channel < image.texelBytes() / channelBytes; ++channel)
      channels[channel] = isBorder
                              ? std::bit_cast<std::uint32_t>(texture.sampling.borderColor[channel])
                              : decode(texture, address + (channel * channelBytes));
    return channels;
  }

  /// In weights: of the point itself, or for a filter from the centre of the first texel.
  [[nodiscard]] std::int64_t position(double coordinate, int axis, bool isFiltered) const {
    constexpr double farthest = 0x1p50;
    const double scale = texture.sampling.normalizedCoords ? texture.image.sizes()[axis] : 1;
    const double texels =
        std::isnan(coordinate) ? 0 : std::clamp(coordinate * scale, -farthest, farthest);
    return std::floor(isFiltered ? ((texels - 0.5) * wholeWeight) + 0.5 : texels * wholeWeight);
  }

  [[nodiscard]] Texel sample(const std::array<float, 3> &point, std::int64_t slice) const {
    const bool isFiltered = texture.sampling.filterMode == cudaFilterModeLinear;
    Index first{0, 0, slice};
    Index weights{};
    for (int axis = 0; axis < axes; ++axis) {
      const std::int64_t place = position(point[axis], axis, isFiltered);
      first[axis] = place >> weightBits;
      weights[axis] = place & (wholeWeight - 1);
    }
    return isFiltered ? blend(first, weights) : texelAt(first);
  }

  /// A texel without weight is not read, so it need not have been written.
  [[nodiscard]] Texel blend(const Index &first, const Index &weights) const {
    std::array<double, 4> sums{};
    for (int corner = 0; corner < 1 << axes; ++corner) {
      Index index = first;
      double weight = 1;
      for (int axis = 0; axis < axes; ++axis) {
        const bool isFar = (corner >> axis & 1) != 0;
        index[axis] += isFar;
        weight *=
            static_cast<double>(isFar ? weights[axis] : wholeWeight - weights[axis]) / wholeWeight;
      }
      if (weight > 0)
        std::ranges::transform(sums, texelAt(index), sums.begin(),
                               [&](double sum, std::uint32_t bits) {
                                 return sum + (weight * std::bit_cast<float>(bits));
                               });
    }
    Texel channels{};
    std::ranges::transform(sums, channels.begin(),
                           [](float sum) { return std::bit_cast<std::uint32_t>(sum); });
    return channels;
  }

  const Texture &texture;
  int axes;
  Address code;
};

/// Gives the face that a direction points at, and turns the direction into a point on it.
int project(std::array<float, 3> &point) {
  const auto [x, y, z] = point;
  const float major = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const auto onFace = [&](int face, float s, float t) {
    point = {((s / major) + 1) / 2, ((t / major) + 1) / 2, 0};
    return face;
  };
  if (std::abs(z) == major)
    return z >= 0 ? onFace(4, x, -y) : onFace(5, -x, -y);
  if (std::abs(y) == major)
    return y >= 0 ? onFace(2, x, z) : onFace(3, x, -z);
  return x >= 0 ? onFace(0, -z, -y) : onFace(1, z, -y);
}

} // namespace
} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

uint4 __cuvet::fetch(cudaTextureObject_t object, Shape shape, float x, float y, float z,
                     int layer) {
  const Texture &texture = textureFor(object, shape, false, CUVET_CALLER);
  const Image &image = texture.image;
  const Sampler sampler{texture, shape.axes, CUVET_CALLER};
  if (shape.layout == Shape::Linear)
    return static_cast<std::size_t>(layer) < image.extent.width
               ? std::bit_cast<uint4>(sampler.texelAt({layer, 0, 0}))
               : uint4{};
  std::array point{x, y, z};
  const int slices = shape.isCubemap() ? faces : 1;
  const int face = shape.isCubemap() ? project(point) : 0;
  const std::int64_t first =
      std::min<std::int64_t>(static_cast<unsigned>(layer), (image.sizes()[2] / slices) - 1);
  return std::bit_cast<uint4>(sampler.sample(point, (first * slices) + face));
}

uint4 __cuvet::gather(cudaTextureObject_t object, float x, float y, int channel) {
  const Sampler sampler{textureFor(object, {Shape::Plain, 2}, false, CUVET_CALLER), 2,
                        CUVET_CALLER};
  const std::int64_t left = sampler.position(x, 0, true) >> weightBits;
  const std::int64_t top = sampler.position(y, 1, true) >> weightBits;
  const auto at = [&](int across, int down) {
    return sampler.texelAt({left + across, top + down, 0})[channel & 3];
  };
  return {at(0, 1), at(1, 1), at(1, 0), at(0, 0)};
}

void __cuvet::transfer(cudaSurfaceObject_t object, Shape shape, int3 position,
                       cudaSurfaceBoundaryMode mode, void *value, size_t bytes, bool isWrite) {
  const Address code = CUVET_CALLER;
  const Image &image = textureFor(object, shape, true, code).image;
  const auto size = static_cast<std::int64_t>(bytes);
  if (position.x % size != 0)
    running->fail(cudaErrorMisalignedAddress);
  const Index wanted{position.x / size, position.y, position.z};
  Index sizes = image.sizes();
  sizes[0] = image.pitch / bytes;
  Index index{};
  std::ranges::transform(wanted, sizes, index.begin(), [](std::int64_t place, std::int64_t end) {
    return std::max<std::int64_t>(std::min(place, end - 1), 0);
  });
  if (index != wanted && mode == cudaBoundaryModeTrap)
    running->fail(cudaErrorIllegalAddress);
  if (index != wanted && mode == cudaBoundaryModeZero) {
    std::memset(value, 0, bytes);
    return;
  }
  void *place = pointerTo(image.rowAt(index[1], index[2]) + (index[0] * bytes));
  touch(place, bytes, code, isWrite ? Touch::Kind::Write : Touch::Kind::Read);
  std::memcpy(isWrite ? place : value, isWrite ? value : place, bytes);
}
