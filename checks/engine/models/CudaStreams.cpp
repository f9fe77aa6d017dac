// The CUDA runtime's streams and events.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

void create(Invocation &call) {
  const bool isStream = llvm::StringRef(call.function.name).starts_with("cudaStream");
  const Object handle{.space = Space::Handle,
                      .isNonBlocking =
                          isStream && call.size() > 1 && call[1].sameAs(Value::integer(1)),
                      .site = call.site,
                      .allocator = call.function.name};
  const Value created = call.host().allocate(call.path, handle, std::nullopt);
  call.machine.world.emit(&Observer::allocated, call.path, created.object, Value::integer(0));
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
  call.result = call.host().success(call);
}

/// "Not ready" is no failure. A program that asks is taken to act on the answer.
void query(Invocation &call) {
  call.machine.world.emit(&Observer::ordered, call.path, Ordering{Ordering::Kind::Host, call[0]});
  call.result = call.machine.fresh();
}

} // namespace

void addCudaStreamModels(ModelTable &table) {
  table.add({"cudaStreamCreate*", "cudaEventCreate*"}, create);
  table.add({"cudaStreamDestroy", "cudaEventDestroy"}, destroy);
  table.add({"cudaEventRecord*", "cudaStreamWaitEvent"}, follow);
  table.add({"cudaEventElapsedTime*"}, [](Invocation &call) {
    call.machine.world.emit(&Observer::ordered, call.path,
                            Ordering{Ordering::Kind::Times, call[2]});
    call.machine.store(call.path, call[0], {ir::Scalar::Kind::Real, 4}, call.machine.fresh());
    call.result = call.host().success(call);
  });
  table.add({"cudaStreamQuery", "cudaEventQuery"}, query);
}

} // namespace cuvet::engine
