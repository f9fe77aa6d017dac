#include "runtime/cpu/api/Copies.h"

#include "runtime/cpu/checks/Transfers.h"
#include "runtime/cpu/memory/Heap.h"
#include "runtime/host/HostMemory.h"

#include <cstring>

namespace cuvet::runtime::cpu {
namespace {

using Declared = Side::Declared;

/// To the host, the name of a `__device__` variable is that of a copy in its own memory.
const Buffer *bufferOf(const Box &box) {
  const Buffer *buffer = buffers::at(box.pointer);
  return buffer && buffer->space == Space::Symbol && !box.isSymbol && !buffer->isExported ? nullptr
                                                                                          : buffer;
}

bool isOnDevice(const Box &box) {
  return bufferOf(box) && (!bufferOf(box)->isForHost() || bufferOf(box)->space == Space::Managed);
}

Side sideOf(const Call &call, const Box &box, Declared declared) {
  Side side{box.isSymbol ? Declared::Symbol : declared, box.pointer, box.region.start - box.pointer,
            box.span()};
  if (const Buffer *buffer = buffers::at(box.pointer);
      box.pointer && !bufferRange.holds(box.pointer) && (!buffer || buffer->isOutlier))
    side.where = locate(box.pointer, *call.stack);
  return side;
}

cudaError_t check(const Box &box, Declared declared) {
  const Buffer *buffer = bufferOf(box);
  if (box.isSymbol && (!buffer || !buffer->isOutlier || buffer->start != box.pointer))
    return cudaErrorInvalidSymbol;
  if (box.region.rows > 1 && box.region.width > box.region.pitch)
    return cudaErrorInvalidPitchValue;
  if (box.span() == 0)
    return cudaSuccess;
  if (buffer)
    return buffer->fits(box.region.start, box.span()) ? cudaSuccess : cudaErrorInvalidValue;
  return box.pointer == 0 || declared == Declared::Device || bufferRange.holds(box.pointer)
             ? cudaErrorInvalidValue
             : cudaSuccess;
}

/// An overrun of a heap block has been reported, and need not also crash the program.
std::uint64_t roomAt(Address address) {
  const heap::Block block = heapRange.holds(address) ? heap::blockAt(address) : heap::Block{};
  if (!block.record)
    return heapRange.holds(address) ? 0 : ~std::uint64_t{0};
  return block.start + block.record->size - std::min(address, block.start + block.record->size);
}

void runCopy(const Box &target, const Box &source, Total total) {
  for (std::uint64_t slice = 0; slice < target.slices; ++slice) {
    const Region to = target.slice(slice);
    const Region from = source.slice(slice);
    noteTransfer(from, false);
    noteTransfer(to, true);
    for (std::uint64_t row = 0; row < to.rows; ++row) {
      const auto [start, width] = to.row(row);
      const Address origin = from.row(row).start;
      std::memmove(pointerTo(start), pointerTo(origin),
                   std::min({width, roomAt(start), roomAt(origin)}));
      buffers::markWritten(to.row(row), origin);
    }
  }
  post(Tallied{total, target.region.width * target.region.rows * target.slices});
}

void runFill(const Box &target, unsigned value, unsigned elementBytes) {
  for (std::uint64_t slice = 0; slice < target.slices; ++slice) {
    const Region region = target.slice(slice);
    noteTransfer(region, true);
    for (std::uint64_t row = 0; row < region.rows; ++row) {
      const Range range = region.row(row);
      if (elementBytes == 1)
        std::memset(pointerTo(range.start), static_cast<int>(value), range.size);
      for (Address at = range.start; elementBytes > 1 && at < range.end(); at += elementBytes)
        std::memcpy(pointerTo(at), &value, elementBytes);
      buffers::markWritten(range);
    }
  }
}

cudaError_t fill(Call &call, const Box &target, int value, std::optional<cudaStream_t> stream) {
  Task task;
  cudaError_t status = prepareFill(call, target, value, 1, task);
  status = status ? status : enqueue(stream.value_or(nullptr), std::move(task));
  return status || stream || !bufferOf(target) || !bufferOf(target)->isForHost() ? status
                                                                                 : waitFor(nullptr);
}

Box symbolBox(const void *symbol, std::uint64_t offset, std::uint64_t bytes) {
  return {.pointer = addressOf(symbol),
          .region = {addressOf(symbol) + offset, bytes},
          .isSymbol = true};
}

cudaError_t copyBoxes(Call &call, const cudaMemcpy3DParms *parameters,
                      std::optional<cudaStream_t> stream) {
  Box target;
  Box source;
  const cudaError_t status =
      parameters ? boxesOf(*parameters, target, source) : cudaErrorInvalidValue;
  return status ? status : copy(call, target, source, parameters->kind, stream);
}

} // namespace

Box Box::of(const cudaPitchedPtr &pointer, const cudaPos &position, const cudaExtent &extent) {
  const std::uint64_t slicePitch = pointer.pitch * pointer.ysize;
  const Address start = addressOf(pointer.ptr) + (position.z * slicePitch) +
                        (position.y * pointer.pitch) + position.x;
  return {addressOf(pointer.ptr),
          {start, extent.width, extent.height, pointer.pitch},
          extent.depth,
          slicePitch};
}

cudaError_t prepareCopy(Call &call, const Box &target, const Box &source, cudaMemcpyKind kind,
                        Task &task) {
  const auto declare = [&](cudaMemcpyKind across) {
    return kind == cudaMemcpyDefault                            ? Declared::Either
           : kind == across || kind == cudaMemcpyDeviceToDevice ? Declared::Device
                                                                : Declared::Host;
  };
  const Declared to = declare(cudaMemcpyHostToDevice);
  const Declared from = declare(cudaMemcpyDeviceToHost);
  call.returned.role = Returned::Role::Copy;
  post(Copying{call.stack->caller, call.returned.call, sideOf(call, target, to),
               sideOf(call, source, from)});
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault ||
      (target.isSymbol && to == Declared::Host) || (source.isSymbol && from == Declared::Host))
    return cudaErrorInvalidMemcpyDirection;
  for (const cudaError_t status : {check(target, to), check(source, from)})
    if (status != cudaSuccess)
      return status;
  const Total total = isOnDevice(target) == isOnDevice(source) ? BytesWithin
                      : isOnDevice(target)                     ? BytesToDevice
                                                               : BytesToHost;
  task = {call.returned.call, call.site(), {}, cudaGraphNodeTypeMemcpy};
  // What goes to the host's copy of a variable never reaches the device.
  if (target.span() != 0 && (bufferOf(target) || !buffers::at(target.pointer)))
    task.run = [=] { runCopy(target, source, total); };
  return cudaSuccess;
}

cudaError_t prepareFill(Call &call, const Box &target, unsigned value, unsigned elementBytes,
                        Task &task) {
  call.returned.role = Returned::Role::Copy;
  post(Copying{call.stack->caller, call.returned.call, sideOf(call, target, Declared::Device)});
  if (check(target, Declared::Device) != cudaSuccess)
    return cudaErrorInvalidValue;
  task = {call.returned.call, call.site(), [=] { runFill(target, value, elementBytes); },
          cudaGraphNodeTypeMemset};
  return cudaSuccess;
}

cudaError_t copy(Call &call, const Box &target, const Box &source, cudaMemcpyKind kind,
                 std::optional<cudaStream_t> stream) {
  Task task;
  cudaError_t status = prepareCopy(call, target, source, kind, task);
  status = status ? status : enqueue(stream.value_or(nullptr), std::move(task));
  const auto isDevicesOwn = [](const Box &box) {
    return bufferOf(box) && !bufferOf(box)->isForHost();
  };
  const bool waits = stream ? !bufferOf(target) && !isCapturing(*stream)
                            : !isDevicesOwn(target) || !isDevicesOwn(source);
  return status == cudaSuccess && waits ? waitFor(stream.value_or(nullptr)) : status;
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

#define CUVET_PARAMETERS(...) __VA_ARGS__
/// Defines a function and its Async form. `work` has `call` and `stream`.
#define CUVET_WITH_ASYNC(name, parameters, work)                                                   \
  cudaError_t name(CUVET_PARAMETERS parameters) {                                                  \
    const std::optional<cudaStream_t> stream;                                                      \
    return perform([&](Call &call) { return work; });                                              \
  }                                                                                                \
  cudaError_t name##Async(CUVET_PARAMETERS parameters, cudaStream_t stream) {                      \
    return perform([&](Call &call) { return work; });                                              \
  }

CUVET_WITH_ASYNC(cudaMemcpy, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind),
                 copy(call, Box::of(to, bytes), Box::of(from, bytes), kind, stream))
CUVET_WITH_ASYNC(cudaMemcpy2D,
                 (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                  size_t rows, cudaMemcpyKind kind),
                 copy(call, Box::of(to, width, rows, toPitch),
                      Box::of(from, width, rows, fromPitch), kind, stream))
CUVET_WITH_ASYNC(cudaMemcpy3D, (const cudaMemcpy3DParms *parameters),
                 copyBoxes(call, parameters, stream))
CUVET_WITH_ASYNC(cudaMemcpyPeer,
                 (void *to, int toDevice, const void *from, int fromDevice, size_t bytes),
                 toDevice != 0 || fromDevice != 0
                     ? cudaErrorInvalidDevice
                     : copy(call, Box::of(to, bytes), Box::of(from, bytes),
                            cudaMemcpyDeviceToDevice, stream))
CUVET_WITH_ASYNC(cudaMemcpyToSymbol,
                 (const void *symbol, const void *from, size_t bytes, size_t offset,
                  cudaMemcpyKind kind),
                 copy(call, symbolBox(symbol, offset, bytes), Box::of(from, bytes), kind, stream))
CUVET_WITH_ASYNC(cudaMemcpyFromSymbol,
                 (void *to, const void *symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
                 copy(call, Box::of(to, bytes), symbolBox(symbol, offset, bytes), kind, stream))
CUVET_WITH_ASYNC(cudaMemset, (void *to, int value, size_t bytes),
                 fill(call, Box::of(to, bytes), value, stream))
CUVET_WITH_ASYNC(cudaMemset2D, (void *to, size_t pitch, int value, size_t width, size_t rows),
                 fill(call, Box::of(to, width, rows, pitch), value, stream))
CUVET_WITH_ASYNC(cudaMemset3D, (cudaPitchedPtr to, int value, cudaExtent extent),
                 fill(call, Box::of(to, {}, extent), value, stream))
