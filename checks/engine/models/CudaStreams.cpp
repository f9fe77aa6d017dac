// Streams and events. Each holds one number: whether a stream is being captured, and whether an
// event has been recorded.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

void mark(Invocation &call, const Value &handle, bool isSet) {
  if (call.machine.world.objects[handle.object].space == Space::Handle)
    call.machine.storage.store(call.path, handle, ir::intScalar, Value::integer(isSet ? 1 : 0));
}

void create(Invocation &call) {
  constexpr std::int64_t disableTiming = 2;
  const Value device = call.machine.world.deviceOf(call.path);
  const bool isStream = llvm::StringRef(call.function.name).contains("Stream");
  const Object handle{.space = Space::Handle,
                      .isNonBlocking =
                          isStream && call.size() > 1 && call[1].sameAs(Value::integer(1)),
                      .lacksTiming = !isStream && call.size() > 1 && call[1].isInteger() &&
                                     (call[1].bits & disableTiming) != 0,
                      .device = device.isInteger() ? std::optional(device.bits) : std::nullopt,
                      .site = call.site,
                      .allocator = call.function.name};
  const Value created = call.host().allocate(call.path, handle, std::nullopt);
  call.machine.world.emit(&Observer::allocated, call.path, created.object, Value::integer(0));
  mark(call, created, false);
  call.storePointer(call[0], created);
  call.result = call.host().success(call);
}

void destroy(Invocation &call) {
  release(call);
  call.result = call.host().success(call);
}

/// The first argument comes after the second, which is the default stream if it is left out.
void follow(Invocation &call) {
  const Value source = call.size() > 1 ? call[1] : Value::integer(0);
  call.machine.world.emit(&Observer::ordered, call.path,
                          Ordering{Ordering::Kind::Follows, source, call[0]});
  if (llvm::StringRef(call.function.name).contains("Record"))
    mark(call, call[0], true);
  call.result = call.host().success(call);
}

template <bool isCapturing> void capture(Invocation &call) {
  call.unknown();
  call.path.isCapturing = isCapturing;
  mark(call, call[0], isCapturing);
}

/// "Not ready" is no failure. A program that takes the answer is taken to act on it.
void query(Invocation &call) {
  if (!call.call.isDiscarded)
    call.machine.world.emit(&Observer::ordered, call.path, Ordering{Ordering::Kind::Host, call[0]});
  call.result = call.machine.fresh();
}

} // namespace

void addCudaStreamModels(ModelTable &table) {
  table.add({"cudaStreamCreate*", "cudaEventCreate*", "cuStreamCreate*", "cuEventCreate"}, create);
  table.add({"cudaStreamDestroy", "cudaEventDestroy", "cuStreamDestroy", "cuEventDestroy"},
            destroy);
  table.add({"cudaEventRecord*", "cudaStreamWaitEvent", "cuEventRecord*", "cuStreamWaitEvent"},
            follow);
  table.add({"cudaEventElapsedTime*", "cuEventElapsedTime"}, [](Invocation &call) {
    call.machine.world.emit(&Observer::ordered, call.path,
                            Ordering{Ordering::Kind::Times, call[2]});
    call.machine.store(call.path, call[0], {ir::Scalar::Kind::Real, 4}, call.machine.fresh());
    call.result = call.host().success(call);
  });
  table.add({"cudaStreamQuery", "cudaEventQuery", "cuStreamQuery", "cuEventQuery"}, query);
  table.add({"cudaStreamBeginCapture*", "cuStreamBeginCapture*"}, capture<true>);
  table.add({"cudaStreamEndCapture", "cuStreamEndCapture"}, capture<false>);
}

} // namespace cuvet::engine
