// CUDA arrays. Each is a buffer of the device, with its rows packed.
#include "runtime/cpu/libraries/Arrays.h"

#include "runtime/cpu/api/Copies.h"
#include "runtime/cpu/api/Memory.h"

namespace cuvet::runtime::cpu {
namespace {

using __cuvet::Shape;

auto &arrays() { return lasting<std::map<cudaArray_const_t, Image>>(); }

bool isAllowed(const cudaExtent &extent, unsigned flags) {
  cudaDeviceProp most{};
  cudaGetDeviceProperties(&most, 0);
  const auto [width, height, depth] = extent;
  const auto fits = [&](std::size_t x, std::size_t y, std::size_t z) {
    return width > 0 && width <= x && height <= y && depth <= z;
  };
  const bool isLayered = (flags & cudaArrayLayered) != 0;
  if (flags >= 2 * cudaArrayTextureGather ||
      ((flags & cudaArrayTextureGather) != 0 && (height == 0 || depth != 0)))
    return false;
  if ((flags & cudaArrayCubemap) != 0)
    return width == height && depth > 0 && depth % 6 == 0 &&
           fits(most.maxTextureCubemap, height, isLayered ? most.maxTexture2DLayered[2] * 6 : 6);
  if (isLayered)
    return depth > 0 && fits(most.maxTexture2DLayered[0], most.maxTexture2DLayered[1],
                             most.maxTexture2DLayered[2]);
  if (depth > 0)
    return height > 0 && fits(most.maxTexture3D[0], most.maxTexture3D[1], most.maxTexture3D[2]);
  return fits(most.maxTexture2D[0], most.maxTexture2D[1], 0);
}

cudaError_t allocateArray(Call &call, cudaArray_t *array, const cudaChannelFormatDesc *format,
                          cudaExtent extent, unsigned flags) {
  if (!array || !format || !isAllowed(extent, flags))
    return cudaErrorInvalidValue;
  if (!isValid(*format))
    return cudaErrorInvalidChannelDescriptor;
  Image image{.format = *format, .extent = extent, .flags = flags};
  image.pitch = extent.width * image.texelBytes();
  if ((flags & cudaArrayCubemap) != 0)
    image.layout = (flags & cudaArrayLayered) != 0 ? Shape::LayeredCubemap : Shape::Cubemap;
  else if ((flags & cudaArrayLayered) != 0)
    image.layout = Shape::Layered;
  if (const cudaError_t status = allocate(call, reinterpret_cast<void **>(array),
                                          image.rowAt(0, image.sizes()[2]), Space::Device))
    return status;
  image.start = addressOf(*array);
  arrays()[*array] = image;
  return cudaSuccess;
}

/// One side of a copy, or why it cannot be one.
struct Part {
  Box box;
  cudaError_t status = cudaSuccess;
  bool isArray = false;
};

/// `position` and `extent` count bytes along x. What `flows` goes on in the next rows.
Part partOf(cudaArray_const_t array, const cudaPos &position, const cudaExtent &extent,
            bool flows = false) {
  const Image *image = imageOf(array);
  if (!image)
    return {{}, cudaErrorInvalidResourceHandle};
  const auto fits = [](std::size_t first, std::size_t count, std::size_t size) {
    return first <= size && count <= size - first;
  };
  const std::size_t rows = image->sizes()[1];
  const bool isInside = fits(position.x, flows ? 0 : extent.width, image->pitch) &&
                        fits(position.y, extent.height, rows) &&
                        fits(position.z, extent.depth, image->sizes()[2]);
  return {Box::of({pointerTo(image->start), image->pitch, image->pitch, rows}, position, extent),
          isInside ? cudaSuccess : cudaErrorInvalidValue, true};
}

Part runOf(cudaArray_const_t array, std::size_t x, std::size_t y, std::size_t bytes) {
  return partOf(array, {x, y, 0}, {bytes, 1, 1}, true);
}

cudaError_t check(const Part &target, const Part &source, cudaMemcpyKind kind) {
  const auto isHost = [&](cudaMemcpyKind across) {
    return kind == across || kind == cudaMemcpyHostToHost;
  };
  if ((target.isArray && isHost(cudaMemcpyDeviceToHost)) ||
      (source.isArray && isHost(cudaMemcpyHostToDevice)))
    return cudaErrorInvalidMemcpyDirection;
  return target.status ? target.status : source.status;
}

cudaError_t copyParts(Call &call, const Part &target, const Part &source, cudaMemcpyKind kind,
                      std::optional<cudaStream_t> stream) {
  const cudaError_t status = check(target, source, kind);
  return status ? status : copy(call, target.box, source.box, kind, stream);
}

} // namespace

bool isValid(const cudaChannelFormatDesc &format) {
  const auto [x, y, z, w, kind] = format;
  return static_cast<unsigned>(kind) < cudaChannelFormatKindNone &&
         (x == 32 || x == 16 || (x == 8 && kind != cudaChannelFormatKindFloat)) &&
         (y == 0 || y == x) && (z == 0 || z == y) && w == z;
}

const Image *imageOf(cudaArray_const_t array) {
  const auto found = arrays().find(array);
  return found != arrays().end() && buffers::at(addressOf(array)) ? &found->second : nullptr;
}

cudaError_t boxesOf(const cudaMemcpy3DParms &copy, Box &target, Box &source) {
  const Image *to = imageOf(copy.dstArray);
  const Image *from = imageOf(copy.srcArray);
  if ((copy.dstArray && copy.dstPtr.ptr) || (copy.srcArray && copy.srcPtr.ptr) ||
      (to && from && to->texelBytes() != from->texelBytes()))
    return cudaErrorInvalidValue;
  // With an array on either side, the extent counts its texels.
  const unsigned unit = to ? to->texelBytes() : from ? from->texelBytes() : 1;
  const cudaExtent extent{copy.extent.width * unit, copy.extent.height, copy.extent.depth};
  const auto side = [&](cudaArray_const_t array, const cudaPitchedPtr &pointer, const cudaPos &at) {
    return array ? partOf(array, {at.x * unit, at.y, at.z}, extent)
                 : Part{Box::of(pointer, at, extent)};
  };
  const Part written = side(copy.dstArray, copy.dstPtr, copy.dstPos);
  const Part read = side(copy.srcArray, copy.srcPtr, copy.srcPos);
  target = written.box;
  source = read.box;
  return check(written, read, copy.kind);
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}
cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
  return perform(
      [&](Call &call) { return allocateArray(call, array, format, {width, height, 0}, flags); });
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
  return perform([&](Call &call) { return allocateArray(call, array, format, extent, flags); });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return perform([&](Call &call) {
    if (!imageOf(array) && buffers::at(addressOf(array)))
      return cudaErrorInvalidResourceHandle;
    const cudaError_t status = release(call, array, {Space::Device});
    if (status == cudaSuccess)
      arrays().erase(array);
    return status;
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return imageOf(array) ? answer(format, imageOf(array)->format)
                        : accept(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t array) {
  return perform([&](Call &) {
    const Image *image = imageOf(array);
    if (!image)
      return cudaErrorInvalidResourceHandle;
    if (format)
      *format = image->format;
    if (extent)
      *extent = image->extent;
    if (flags)
      *flags = image->flags;
    return cudaSuccess;
  });
}

#define CUVET_PARAMETERS(...) __VA_ARGS__
#define CUVET_COPY(name, parameters, stream, ...)                                                  \
  cudaError_t name parameters {                                                                    \
    return perform([&](Call &call) { return copyParts(call, __VA_ARGS__, kind, stream); });        \
  }
#define CUVET_WITH_ASYNC(name, parameters, ...)                                                    \
  CUVET_COPY(name, parameters, std::nullopt, __VA_ARGS__)                                          \
  CUVET_COPY(name##Async, (CUVET_PARAMETERS parameters, cudaStream_t stream), stream, __VA_ARGS__)

CUVET_WITH_ASYNC(cudaMemcpyToArray,
                 (cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                  cudaMemcpyKind kind),
                 runOf(to, x, y, bytes), {Box::of(from, bytes)})
CUVET_WITH_ASYNC(cudaMemcpyFromArray,
                 (void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                  cudaMemcpyKind kind),
                 {Box::of(to, bytes)}, runOf(from, x, y, bytes))
CUVET_WITH_ASYNC(cudaMemcpy2DToArray,
                 (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width,
                  size_t rows, cudaMemcpyKind kind),
                 partOf(to, {x, y, 0}, {width, rows, 1}), {Box::of(from, width, rows, pitch)})
CUVET_WITH_ASYNC(cudaMemcpy2DFromArray,
                 (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width,
                  size_t rows, cudaMemcpyKind kind),
                 {Box::of(to, width, rows, pitch)}, partOf(from, {x, y, 0}, {width, rows, 1}))
CUVET_COPY(cudaMemcpyArrayToArray,
           (cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t x, size_t y,
            size_t bytes, cudaMemcpyKind kind),
           std::nullopt, runOf(to, toX, toY, bytes), runOf(from, x, y, bytes))
CUVET_COPY(cudaMemcpy2DArrayToArray,
           (cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t x, size_t y,
            size_t width, size_t rows, cudaMemcpyKind kind),
           std::nullopt, partOf(to, {toX, toY, 0}, {width, rows, 1}),
           partOf(from, {x, y, 0}, {width, rows, 1}))
