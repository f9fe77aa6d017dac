#include "runtime/shim/Streams.h"

#include "runtime/host/Session.h"
#include "runtime/shim/Settings.h"
#include "runtime/shim/Vendor.h"
#include "runtime/track/HostPages.h"

#include <algorithm>

#include <cuda_runtime_api.h>
#include <sys/syscall.h>
#include <unistd.h>
// These need the headers above.
#include <generated_cuda_meta.h>
#include <generated_cuda_runtime_api_meta.h>

namespace cuvet::runtime {
namespace {

using enum Queueing::Kind;

Queueing created(const CUstream *stream, unsigned flags) {
  return {flags & CU_STREAM_NON_BLOCKING ? CreateNonBlocking : Create, *stream};
}

#define CALL(name, version, ...)                                                                   \
  std::pair<std::string_view, QueueingReader> {                                                    \
    #name, [](const void *parameters) -> Queueing {                                                \
      const auto &p = *static_cast<const name##version##_params *>(parameters);                    \
      return __VA_ARGS__;                                                                          \
    }                                                                                              \
  }

// The runtime's streams, events and waits are the driver's, whose calls nest in its own.
// clang-format off
constexpr std::array readers{
  CALL(cuStreamCreate, , created(p.phStream, p.Flags)),
  CALL(cuStreamCreateWithPriority, , created(p.phStream, p.flags)),
  CALL(cuStreamDestroy, _v2, {Destroy, p.hStream}),
  CALL(cuEventRecord, , {RecordEvent, p.hStream, p.hEvent}),
  CALL(cuEventRecordWithFlags, , {RecordEvent, p.hStream, p.hEvent}),
  CALL(cuStreamWaitEvent, , {StreamWaits, p.hStream, p.hEvent}),
  CALL(cuStreamSynchronize, , {WaitForStream, p.hStream}),
  CALL(cuStreamQuery, , {WaitForStream, p.hStream}),
  CALL(cuEventSynchronize, , {WaitForEvent, nullptr, p.hEvent}),
  CALL(cuEventQuery, , {WaitForEvent, nullptr, p.hEvent}),
  // The function may tell the host that the stream has come so far.
  CALL(cuLaunchHostFunc, , {WaitForStream, p.hStream}),
  CALL(cuStreamAddCallback, , {WaitForStream, p.hStream}),

  CALL(cudaMemcpyAsync, _v3020, {Work, p.stream}),
  CALL(cudaMemcpyPeerAsync, _v4000, {Work, p.stream}),
  CALL(cudaMemcpy2DAsync, _v3020, {Work, p.stream}),
  CALL(cudaMemcpyToSymbolAsync, _v3020, {Work, p.stream}),
  CALL(cudaMemcpyFromSymbolAsync, _v3020, {Work, p.stream}),
  CALL(cudaMemsetAsync, _v3020, {Work, p.stream}),
  CALL(cudaMemset2DAsync, _v3020, {Work, p.stream}),
  CALL(cudaFreeAsync, _v11020, {Work, p.hStream}),
  CALL(cuMemcpyAsync, , {Work, p.hStream}),
  CALL(cuMemcpyHtoDAsync, _v2, {Work, p.hStream}),
  CALL(cuMemcpyDtoHAsync, _v2, {Work, p.hStream}),
  CALL(cuMemcpyDtoDAsync, _v2, {Work, p.hStream}),
  CALL(cuMemcpy2DAsync, _v2, {Work, p.hStream}),
  CALL(cuMemsetD8Async, , {Work, p.hStream}),
  CALL(cuMemsetD16Async, , {Work, p.hStream}),
  CALL(cuMemsetD32Async, , {Work, p.hStream}),
  CALL(cuMemFreeAsync, , {Work, p.hStream}),
};
// clang-format on
#undef CALL

constexpr std::array waitsForAll{"cuCtxSynchronize",
                                 "cuCtxDestroy",
                                 "cuDevicePrimaryCtxReset",
                                 "cuMemFree",
                                 "cuMemFreeHost",
                                 "cuMemHostUnregister",
                                 "cuStreamEndCapture",
                                 "cuStreamWaitValue32",
                                 "cuStreamWaitValue64",
                                 "cuStreamBatchMemOp",
                                 "cuCtxWaitEvent",
                                 "cuGreenCtxWaitEvent",
                                 "cuWaitExternalSemaphoresAsync"};

void post(const std::vector<Unordered> &pairs) {
  for (const Unordered &pair : pairs)
    session().post(pair);
}

} // namespace

QueueingReader queueingReaderOf(std::string_view call) {
  if (std::ranges::find(waitsForAll, call) != waitsForAll.end())
    return [](const void *) { return Queueing{WaitForAll}; };
  const auto *found = std::ranges::find(readers, call, &decltype(readers)::value_type::first);
  return found == readers.end() ? nullptr : found->second;
}

Address streamNamed(const void *stream, bool isPerThread) {
  if (stream == CU_STREAM_PER_THREAD || (!stream && isPerThread))
    return static_cast<Address>(syscall(SYS_gettid)) << 2 | 2;
  return stream ? addressOf(stream) : Schedule::legacyStream;
}

void Streams::follow(const Queueing &step, bool isPerThread, bool isPrograms) {
  const Address stream = streamNamed(step.stream, isPerThread);
  const std::scoped_lock lock(mutex);
  switch (step.kind) {
  case Work:
    return;
  case Create:
  case CreateNonBlocking:
    return schedule.streamCreated(stream, step.kind == Create, isPrograms);
  case Destroy:
    return schedule.streamDestroyed(stream);
  case RecordEvent:
    return schedule.record(addressOf(step.event), stream);
  case StreamWaits:
    return schedule.streamWaits(stream, addressOf(step.event));
  case WaitForStream:
    return schedule.hostWaitsForStream(stream);
  case WaitForEvent:
    return schedule.hostWaitsForEvent(addressOf(step.event));
  case WaitForAll:
    return schedule.hostWaitsForAll();
  }
}

bool Streams::mayOverlap(Address stream) {
  const std::scoped_lock lock(mutex);
  return lasting<Settings>().seeksOrder && schedule.mayOverlap(stream);
}

void Streams::queue(Address stream, Job job) {
  job.isShared = !job.spans.empty() && lasting<Settings>().seeksOrder &&
                 session().read([&](const Allocations &all) {
                   return std::ranges::any_of(job.spans, [&](const Span &span) {
                     return isSharedWithHost(all.liveAt(span.start));
                   });
                 });
  if (job.isShared)
    hasShared = true;
  const std::scoped_lock lock(mutex);
  const bool hadForgotten = schedule.hasForgotten();
  post(schedule.queue(stream, std::move(job)));
  if (schedule.hasForgotten() && !hadForgotten && lasting<Settings>().seeksOrder)
    session().post(Gap{join("missing waits for work that had ", Schedule::mostPending,
                            " more launches and copies queued behind it")});
}

void Streams::queueGraph(Address stream, std::vector<Job> jobs) {
  post(unorderedIn(jobs));
  queue(stream, {});
  for (Job &job : jobs)
    queue(stream, std::move(job));
}

bool Streams::hostUses(Address address, bool isWrite, SiteId site) {
  const std::scoped_lock lock(mutex);
  const std::optional<Unordered> pair = schedule.hostUses(address, isWrite, site);
  if (pair)
    session().post(*pair);
  return pair.has_value();
}

std::vector<Span> Streams::unawaitedSpans() {
  if (!hasShared)
    return {};
  const std::scoped_lock lock(mutex);
  return schedule.unawaitedSpans();
}

void Streams::released(Address start, Address end) {
  const std::scoped_lock lock(mutex);
  schedule.released(start, end);
}

} // namespace cuvet::runtime
