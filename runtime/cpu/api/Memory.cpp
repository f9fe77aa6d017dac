#include "runtime/cpu/api/Memory.h"

#include "runtime/cpu/Model.h"
#include "runtime/cpu/api/Streams.h"
#include "runtime/cpu/checks/Transfers.h"
#include "runtime/cpu/hooks/Undefined.h"
#include "runtime/cpu/threads/Worker.h"
#include "runtime/host/HostMemory.h"

#include <csignal>

namespace cuvet::runtime::cpu {
namespace {

void discard(const Call &call, Buffer &buffer) {
  post(Released{call.site(), call.returned.call, buffer.start});
  forgetTransfersOf(buffer);
  ++device().changes;
  buffers::release(buffer);
}

/// The buffer that starts there, if this call may free it.
Buffer *findToFree(Call &call, void *pointer, std::initializer_list<Space> spaces) {
  call.returned.role = Returned::Role::Free;
  call.returned.address = addressOf(pointer);
  Buffer *buffer = buffers::at(addressOf(pointer));
  if (buffer && buffer->start == addressOf(pointer) &&
      std::ranges::count(spaces, buffer->space) > 0 &&
      (!buffer->isOutlier || buffer->space == Space::Registered))
    return buffer;
  if (!bufferRange.holds(addressOf(pointer)))
    call.returned.where = locateOnHost(addressOf(pointer), *call.stack);
  return nullptr;
}

Buffer *symbolAt(const void *symbol) {
  Buffer *buffer = buffers::at(addressOf(symbol));
  return buffer && buffer->isOutlier && buffer->space != Space::Registered &&
                 buffer->start == addressOf(symbol)
             ? buffer
             : nullptr;
}

cudaError_t allocateInStream(Call &call, void **pointer, std::uint64_t size, cudaStream_t stream) {
  if (isCapturing(stream))
    call.lacks("allocations inside a graph");
  if (!streamOf(stream))
    return cudaErrorInvalidResourceHandle;
  if (const cudaError_t status = allocate(call, pointer, size, Space::Pooled))
    return status;
  return enqueue(stream, {call.returned.call, call.site(),
                          [&] { noteTransfer({addressOf(*pointer), size}, true); }});
}

} // namespace

cudaError_t allocate(Call &call, void **pointer, std::uint64_t size, Space space) {
  call.returned.role = Returned::Role::Allocate;
  call.returned.address = addressOf(static_cast<void *>(pointer));
  call.returned.size = size;
  // A variable in device memory is one that the host cannot write.
  const Buffer *home = buffers::at(call.returned.address);
  if (!pointer)
    return cudaErrorInvalidValue;
  if (const cudaError_t status = space == Space::Pooled ? cudaSuccess : checkNoCapture())
    return status;
  const Buffer *buffer = size == 0 ? nullptr : buffers::allocate(size, space);
  if (size != 0 && !buffer)
    return cudaErrorMemoryAllocation;
  if (buffer)
    post(Allocated{call.stack->caller, call.returned.call, space, buffer->start, size,
                   contextHolder});
  if (home && !home->isForHost()) {
    post(HostStrayed{call.site(), true, call.returned.address, sizeof(void *)});
    if (!home->isOutlier)
      std::raise(SIGSEGV);
    return cudaSuccess;
  }
  *pointer = buffer ? pointerTo(buffer->start) : nullptr;
  return cudaSuccess;
}

cudaError_t release(Call &call, void *pointer, std::initializer_list<Space> spaces) {
  if (!pointer)
    return cudaSuccess;
  Buffer *buffer = findToFree(call, pointer, spaces);
  if (const cudaError_t status = buffer ? waitForAll() : cudaErrorInvalidValue)
    return status;
  discard(call, *buffer);
  return cudaSuccess;
}

} // namespace cuvet::runtime::cpu

using namespace cuvet;
using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

void __cuvet::addSymbol(const void *address, size_t bytes, const char *name, bool isManaged,
                        const Extents &extents) {
  if (running)
    running->runAlone();
  // An inline variable is added by each file that has it.
  if (buffers::at(addressOf(address)))
    return;
  const runtime::Space space = isManaged ? runtime::Space::Managed : runtime::Space::Symbol;
  buffers::addOutlier({addressOf(address), bytes}, space);
  noteExtents(extents);
  postOnceObserved({{}, name, space, addressOf(address), bytes, moduleHolder});
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
  return perform([&](Call &call) { return allocate(call, pointer, bytes, Space::Device); });
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t rowBytes, size_t rows) {
  return perform([&](Call &call) {
    if (!pitch)
      return cudaErrorInvalidValue;
    *pitch = roundUp(rowBytes, limits::pitchAlignment);
    return allocate(call, pointer, *pitch * rows, Space::Device);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *result, cudaExtent extent) {
  return perform([&](Call &call) {
    if (!result)
      return cudaErrorInvalidValue;
    *result = {nullptr, roundUp(extent.width, limits::pitchAlignment), extent.width, extent.height};
    return allocate(call, &result->ptr, result->pitch * extent.height * extent.depth,
                    Space::Device);
  });
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  return perform([&](Call &call) {
    return flags == cudaMemAttachGlobal || flags == cudaMemAttachHost
               ? allocate(call, pointer, bytes, Space::Managed)
               : cudaErrorInvalidValue;
  });
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
  return perform([&](Call &call) { return allocate(call, pointer, bytes, Space::Pinned); });
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned /*flags*/) {
  return cudaMallocHost(pointer, bytes);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned /*flags*/) {
  return perform([&](Call &call) { return allocate(call, pointer, bytes, Space::Pinned); });
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
  return perform([&](Call &call) { return allocateInStream(call, pointer, bytes, stream); });
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t /*pool*/,
                                    cudaStream_t stream) {
  return perform([&](Call &call) { return allocateInStream(call, pointer, bytes, stream); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int number) {
  return number == 0 ? answer(pool, pointerTo<CUmemPoolHandle_st>(contextHolder))
                     : accept(cudaErrorInvalidDevice);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr /*attribute*/,
                                    void * /*value*/) {
  return accept();
}
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t /*pool*/, size_t /*bytes*/) { return accept(); }

cudaError_t cudaFree(void *pointer) {
  return perform([&](Call &call) {
    return release(call, pointer, {Space::Device, Space::Pooled, Space::Managed});
  });
}

cudaError_t cudaFreeHost(void *pointer) {
  return perform([&](Call &call) { return release(call, pointer, {Space::Pinned}); });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  return perform([&](Call &call) {
    if (isCapturing(stream))
      call.lacks("allocations inside a graph");
    Buffer *buffer = findToFree(call, pointer, {Space::Device, Space::Pooled});
    if (!buffer)
      return pointer ? cudaErrorInvalidValue : cudaSuccess;
    return enqueue(stream, {call.returned.call, call.site(), [&] {
                              noteTransfer({buffer->start, buffer->size}, true, true);
                              discard(call, *buffer);
                            }});
  });
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned /*flags*/) {
  return perform([&](Call &call) {
    const Range range{addressOf(pointer), bytes};
    if (!pointer || bytes == 0 || bufferRange.holds(range.start))
      return cudaErrorInvalidValue;
    if (const Buffer *before = buffers::outlierBefore(range.end() - 1);
        before && before->end() > range.start)
      return cudaErrorHostMemoryAlreadyRegistered;
    buffers::addOutlier(range, Space::Registered);
    post(Allocated{call.stack->caller, call.returned.call, Space::Registered, range.start, bytes,
                   contextHolder});
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void *pointer) {
  return perform([&](Call &call) {
    return buffers::at(addressOf(pointer)) ? release(call, pointer, {Space::Registered})
                                           : cudaErrorHostMemoryNotRegistered;
  });
}

cudaError_t cudaHostGetDevicePointer(void **onDevice, void *onHost, unsigned /*flags*/) {
  const Buffer *buffer = buffers::at(addressOf(onHost));
  return buffer && buffer->isForHost() ? answer(onDevice, onHost) : accept(cudaErrorInvalidValue);
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *pointer) {
  const Buffer *buffer = buffers::at(addressOf(pointer));
  return buffer && buffer->isForHost() && buffer->space != Space::Managed
             ? answer(flags, cudaHostAllocMapped)
             : accept(cudaErrorInvalidValue);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  Buffer *buffer = symbolAt(symbol);
  if (!buffer)
    return accept(cudaErrorInvalidSymbol);
  buffer->isExported = true;
  return answer(pointer, pointerTo(buffer->start));
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol) {
  return symbolAt(symbol) ? answer(bytes, symbolAt(symbol)->size) : accept(cudaErrorInvalidSymbol);
}

cudaError_t cudaMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
  if (totalBytes)
    *totalBytes = model::memoryBytes;
  return freeBytes ? answer(freeBytes, model::memoryBytes - buffers::bytesInUse()) : accept();
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
  const Buffer *buffer = buffers::at(addressOf(pointer));
  void *same = const_cast<void *>(pointer);
  if (!buffer)
    return answer(attributes, cudaPointerAttributes{cudaMemoryTypeUnregistered, cudaInvalidDeviceId,
                                                    nullptr, same});
  const cudaMemoryType type = buffer->space == Space::Managed ? cudaMemoryTypeManaged
                              : buffer->isForHost()           ? cudaMemoryTypeHost
                                                              : cudaMemoryTypeDevice;
  return answer(attributes,
                cudaPointerAttributes{type, 0, same, buffer->isForHost() ? same : nullptr});
}

namespace {

cudaError_t checkManaged(const void *pointer, size_t bytes, cudaMemLocation location = {}) {
  const Buffer *buffer = buffers::at(addressOf(pointer));
  if (location.type == cudaMemLocationTypeDevice && location.id != 0)
    return cudaErrorInvalidDevice;
  return buffer && buffer->space == Space::Managed && buffer->fits(addressOf(pointer), bytes)
             ? cudaSuccess
             : cudaErrorInvalidValue;
}

} // namespace

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation location) {
  return accept(checkManaged(pointer, bytes, location));
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 unsigned /*flags*/, cudaStream_t stream) {
  return perform([&](Call &) {
    return streamOf(stream) ? checkManaged(pointer, bytes, location)
                            : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned /*flags*/) {
  return perform([&](Call &) {
    return streamOf(stream) ? checkManaged(pointer, bytes) : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaDeviceReset() {
  Call call(__func__, addressOf(__builtin_return_address(0)));
  device().wait(device().timeline.all);
  for (Buffer *buffer : std::set(buffers::all()))
    if (!buffer->isOutlier || buffer->space == Space::Registered)
      discard(call, *buffer);
  device().fault = lastError = cudaSuccess;
  device().isFaultKnown = false;
  return cudaSuccess;
}

cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t width, size_t height) {
  return {pointer, pitch, width, height};
}
