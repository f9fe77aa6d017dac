// Events.
#include "runtime/cpu/api/Streams.h"

#include <chrono>

using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

struct CUevent_st : Point { // NOLINT(readability-identifier-naming): CUDA's name
  unsigned flags = 0;
  std::optional<std::chrono::steady_clock::time_point> time;
};

namespace {

std::set<cudaEvent_t> &events() { return lasting<std::set<cudaEvent_t>>(); }

bool isCaptured(const CUevent_st &event) { return event.capture && event.capture->origin; }

cudaError_t waitFor(cudaEvent_t event) {
  if (!events().contains(event))
    return cudaErrorInvalidResourceHandle;
  return isCaptured(*event) ? cudaErrorCapturedEvent : device().wait(event->clock);
}

bool hasEnded(const CUevent_st &event) {
  Clock both = device().timeline.host;
  both.join(event.clock);
  Clock known = device().timeline.host;
  known.ticks.resize(both.ticks.size());
  return known.ticks == both.ticks;
}

} // namespace

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return perform([&](Call &) {
    if (!event)
      return cudaErrorInvalidValue;
    events().insert(*event = new CUevent_st{{}, flags});
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }
cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return perform([&](Call &) {
    if (events().erase(event) == 0)
      return cudaErrorInvalidResourceHandle;
    *event = {};
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t handle) {
  return perform([&](Call &) {
    CUstream_st *stream = streamOf(handle);
    if (const cudaError_t status =
            stream && events().contains(event) ? catchUp(*stream) : cudaErrorInvalidResourceHandle)
      return status;
    stream->clock.join(device().timeline.host);
    static_cast<Point &>(*event) = static_cast<const Point &>(*stream);
    event->time = std::chrono::steady_clock::now();
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags != cudaEventRecordDefault)
    return perform(
        [](Call &call) -> cudaError_t { call.lacks("events that are nodes of a graph"); });
  return cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event, unsigned /*flags*/) {
  return perform([&](Call &) {
    CUstream_st *stream = streamOf(handle);
    if (const cudaError_t status =
            stream && events().contains(event) ? catchUp(*stream) : cudaErrorInvalidResourceHandle)
      return status;
    if (!isCaptured(*event)) {
      if (stream->capture && event->time)
        return stream->capture->isSpoilt = true, cudaErrorStreamCaptureIsolation;
      stream->clock.join(event->clock);
      return cudaSuccess;
    }
    if (stream->capture && stream->capture != event->capture)
      return stream->capture->isSpoilt = true, cudaErrorStreamCaptureMerge;
    if (!allStreams().contains(stream))
      return event->capture->isSpoilt = true, cudaErrorStreamCaptureImplicit;
    stream->capture = event->capture;
    stream->frontier.insert(stream->frontier.end(), event->frontier.begin(), event->frontier.end());
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return perform([&](Call &) { return waitFor(event); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return perform([&](Call &) { return waitFor(event); });
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  return perform([&](Call &) {
    if (!milliseconds)
      return cudaErrorInvalidValue;
    if (!events().contains(start) || !events().contains(end) || !start->time || !end->time ||
        ((start->flags | end->flags) & cudaEventDisableTiming) != 0)
      return cudaErrorInvalidResourceHandle;
    // Work counts as unfinished until the host has waited for it.
    if (!hasEnded(*start) || !hasEnded(*end))
      return cudaErrorNotReady;
    *milliseconds = std::chrono::duration<float, std::milli>(*end->time - *start->time).count();
    return cudaSuccess;
  });
}
