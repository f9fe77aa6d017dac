#include "runtime/cpu/api/Streams.h"

#include "runtime/cpu/api/Graphs.h"
#include "runtime/cpu/checks/HostAccesses.h"
#include "runtime/cpu/threads/Worker.h"

namespace cuvet::runtime::cpu {
namespace {

constexpr int greatestPriority = -5;

struct Streams {
  CUstream_st legacy;
  std::set<CUstream_st *> created;
  /// All that has been queued in streams that wait for the default one.
  Clock blocking;
  bool isDefaultPerThread = false;
};

CUstream_st *create(unsigned flags, int priority) {
  // A destroyed stream's address is never used again, so that a stale handle is known for one.
  auto *stream = new CUstream_st{{}, flags, std::clamp(priority, greatestPriority, 0)};
  lasting<Streams>().created.insert(stream);
  return stream;
}

bool isBlocking(const CUstream_st &stream) { return (stream.flags & cudaStreamNonBlocking) == 0; }

cudaError_t createInto(cudaStream_t *handle, unsigned flags, int priority) {
  if (!handle || flags > cudaStreamNonBlocking)
    return cudaErrorInvalidValue;
  *handle = create(flags, priority);
  return cudaSuccess;
}

} // namespace

const std::set<CUstream_st *> &allStreams() { return lasting<Streams>().created; }

CUstream_st *streamOf(cudaStream_t handle) {
  auto &streams = lasting<Streams>();
  if (handle == cudaStreamPerThread || (!handle && streams.isDefaultPerThread)) {
    static thread_local CUstream_st *const own = create(cudaStreamDefault, 0);
    return own;
  }
  if (!handle || handle == cudaStreamLegacy)
    return &streams.legacy;
  return streams.created.contains(handle) ? handle : nullptr;
}

cudaError_t catchUp(CUstream_st &stream) {
  auto &streams = lasting<Streams>();
  if (stream.capture)
    return stream.capture->isSpoilt ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
  if (&stream == &streams.legacy) {
    for (const CUstream_st *other : streams.created) {
      if (other->capture && isBlocking(*other)) {
        other->capture->isSpoilt = true;
        return cudaErrorStreamCaptureImplicit;
      }
      if (isBlocking(*other))
        stream.clock.join(other->clock);
    }
    stream.clock.join(streams.blocking);
  } else if (isBlocking(stream)) {
    stream.clock.join(streams.legacy.clock);
  }
  return cudaSuccess;
}

void runAfter(Clock &clock, const Task &task) {
  Timeline &timeline = device().timeline;
  if (timeline.current)
    refuse(task.site, "CUDA calls from a stream's callback, which a GPU does not allow either");
  timeline.begin(clock, task.name, task.site);
  device().safeForHost = std::min(device().safeForHost.load(), timeline.current->first);
  isDeviceBusy = true;
  ++device().changes;
  buffers::trustTouchedMemory();
  if (device().fault == cudaSuccess && task.run)
    task.run();
  timeline.end();
  // A host function may tell any of the host's threads that the stream has come so far.
  if (task.type == cudaGraphNodeTypeHost)
    device().wait(clock);
}

cudaError_t enqueue(cudaStream_t handle, Task task) {
  CUstream_st *stream = streamOf(handle);
  if (const cudaError_t status = stream ? catchUp(*stream) : cudaErrorInvalidResourceHandle)
    return status;
  if (stream->capture)
    stream->frontier = {addNode(*stream->capture->graph, std::move(task), stream->frontier)};
  else
    runAfter(stream->clock, task);
  return cudaSuccess;
}

cudaError_t waitFor(cudaStream_t handle) {
  CUstream_st *stream = streamOf(handle);
  if (stream && stream->capture) {
    stream->capture->isSpoilt = true;
    return cudaErrorStreamCaptureUnsupported;
  }
  const cudaError_t status = stream ? catchUp(*stream) : cudaErrorInvalidResourceHandle;
  return status ? status : device().wait(stream->clock);
}

cudaError_t waitForAll() {
  const cudaError_t status = checkNoCapture();
  return status ? status : device().wait(device().timeline.all);
}

bool isCapturing(cudaStream_t handle) { return streamOf(handle) && streamOf(handle)->capture; }

cudaError_t checkNoCapture() {
  for (const CUstream_st *stream : allStreams())
    if (stream->capture && stream->capture->mode != cudaStreamCaptureModeRelaxed) {
      stream->capture->isSpoilt = true;
      return cudaErrorStreamCaptureUnsupported;
    }
  return cudaSuccess;
}

} // namespace cuvet::runtime::cpu

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

void __cuvet::usePerThreadStream() { lasting<Streams>().isDefaultPerThread = true; }

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return perform([&](Call &) { return createInto(stream, cudaStreamDefault, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  // The launches of a kernel run after it and in order, whatever their streams.
  if (running) {
    *stream = nullptr;
    return cudaSuccess;
  }
  return perform([&](Call &) { return createInto(stream, flags, 0); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  return perform([&](Call &) { return createInto(stream, flags, priority); });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return running ? cudaSuccess : perform([&](Call &) {
    auto &streams = lasting<Streams>();
    if (streams.created.erase(stream) == 0)
      return cudaErrorInvalidResourceHandle;
    if (isBlocking(*stream))
      streams.blocking.join(stream->clock);
    *stream = {};
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return perform([&](Call &) { return waitFor(stream); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return perform([&](Call &) { return waitFor(stream); });
}

cudaError_t cudaDeviceSynchronize() {
  return perform([&](Call &) { return waitForAll(); });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return streamOf(stream) ? answer(flags, streamOf(stream)->flags)
                          : accept(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return streamOf(stream) ? answer(priority, streamOf(stream)->priority)
                          : accept(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (least)
    *least = 0;
  return greatest ? answer(greatest, greatestPriority) : accept();
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID /*attribute*/,
                                   const cudaStreamAttrValue * /*value*/) {
  return perform(
      [&](Call &) { return streamOf(stream) ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return perform([&](Call &call) {
    return enqueue(
        stream, {"a host function", call.site(), [=] { function(data); }, cudaGraphNodeTypeHost});
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned /*flags*/) {
  return perform([&](Call &call) {
    return enqueue(stream, {"a callback", call.site(), [=] { callback(stream, cudaSuccess, data); },
                            cudaGraphNodeTypeHost});
  });
}
