// The CUDA runtime's allocation functions.
#include "checks/engine/host/HostAccesses.h"
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

/// Allocates, and stores the pointer through the first argument.
void allocateInto(Invocation &call, Space space, const Value &bytes,
                  const std::optional<Value> &rowBytes = std::nullopt) {
  announceAccess(call, call[0], Value::integer(ir::pointerScalar.bytes), true);
  const Value pointer =
      call.host().allocateUnwritten(call.path,
                                    {.space = space,
                                     .element = call.program().types[call.pointeeOf(0)].element,
                                     .site = call.site,
                                     .allocator = call.function.name,
                                     .rowBytes = rowBytes},
                                    bytes);
  call.storePointer(call[0], pointer);
  // Until its stream comes to it, the memory may still be another's.
  if (call.function.name.ends_with("Async") && !call.path.isCapturing)
    call.machine.world.emit(
        &Observer::queued, call.path,
        LibraryWork{
            .site = call.site,
            .function = call.function.name,
            .stream = call[call.size() - 1],
            .operands = {
                {.pointer = pointer, .isWritten = true, .elementBytes = 1, .elements = bytes}}});
  call.result = call.host().success(call);
}

template <Space space> void allocate(Invocation &call) { allocateInto(call, space, call[1]); }

Value pitchFor(Calculator &calculator, const Value &rowBytes) {
  const Value padded = calculator.add(rowBytes, Value::integer(limits::pitchAlignment - 1));
  return calculator.times(calculator.divide(padded, limits::pitchAlignment),
                          limits::pitchAlignment);
}

void allocatePitched(Invocation &call) {
  const Value pitch = pitchFor(call.calculator(), call[2]);
  allocateInto(call, Space::Device, call.calculator().times(pitch, call[3]), call[2]);
  call.machine.store(call.path, call[1], ir::longScalar, pitch);
}

void allocate3D(Invocation &call) {
  Machine &machine = call.machine;
  const auto member = [&](const Value &object, std::int64_t index) {
    return machine.advance(object, index * ir::longScalar.bytes);
  };
  const auto extent = [&](std::int64_t axis) {
    return machine.load(call.path, member(call[1], axis), ir::longScalar);
  };
  Calculator &calculator = call.calculator();
  const Value pitch = pitchFor(calculator, extent(0));
  allocateInto(call, Space::Device, calculator.times(pitch, calculator.times(extent(1), extent(2))),
               extent(0));
  for (const auto &[index, value] : llvm::enumerate(std::array{pitch, extent(0), extent(1)}))
    machine.store(call.path, member(call[0], static_cast<std::int64_t>(index) + 1), ir::longScalar,
                  value);
}

template <bool isRegistered> void registerHostMemory(Invocation &call) {
  const Objects &objects = call.machine.world.objects;
  const ObjectId object = call[0].object;
  call.result = call.host().success(call);
  const bool isUnknown = objects[object].space == Space::Unknown || objects[object].isStandIn;
  if (!isUnknown && !objects[object].isSummary) {
    const auto extent = call.machine.world.extentOf(call.path.memory, object);
    Contents &contents = call.path.memory.edit(object);
    contents.isRegistered = isRegistered;
    contents.isPartlyRegistered = !extent || !extent->sameAs(call[1]);
    return;
  }
  call.path.hasRegisteredUnseen |= isRegistered;
  // A summary stands for all that were allocated at its site, and an unknown pointer for anything.
  for (const ObjectId other : llvm::to_vector(call.path.memory.objects.keys()))
    if (isRegistered && (isUnknown || objects[other].site == objects[object].site))
      call.path.memory.edit(other).isRegistered = true;
}

void storeSecondArgument(Invocation &call) {
  call.storePointer(call[0], call[1]);
  call.result = call.host().success(call);
}

/// The address is only good on the GPU if the memory is pinned; if not, the call fails.
void devicePointerOfHostMemory(Invocation &call) {
  const Contents *contents = call.path.memory.find(call[1].object);
  if (call.machine.world.objects[call[1].object].space == Space::Pinned ||
      (contents && contents->isRegistered))
    storeSecondArgument(call);
  else
    call.unknown();
}

void announceSymbol(Invocation &call) {
  const Buffer symbol{.pointer = call[1],
                      .name = call.program().sites[call.argument(1).site].text,
                      .isSymbol = true};
  call.machine.world.emit(&Observer::namedSymbol, call.path,
                          RuntimeCall{call.site, call.function.name}, symbol);
}

void symbolAddress(Invocation &call) {
  announceSymbol(call);
  call.storePointer(call[0],
                    call[1].has(Value::Shadow) ||
                            call.machine.world.objects[call[1].object].space == Space::Managed
                        ? call[1].without(Value::Shadow)
                        : call.machine.fresh());
  call.result = call.host().success(call);
}

bool isStreamOrdered(const Object &object) { return object.allocator.ends_with("Async"); }

/// A pool may be of host or managed memory too.
void allocateFromPool(Invocation &call) {
  const bool mayBeOther = llvm::any_of(call.program().functions, [](const ir::Function &function) {
    return llvm::is_contained(
        {"cudaMemPoolCreate", "cudaMemGetMemPool", "cudaMemGetDefaultMemPool"}, function.name);
  });
  allocateInto(call, mayBeOther ? Space::Managed : Space::Device, call[1]);
}

/// It waits for the GPU first, unless the memory is ordered by streams or there is none.
void freeMemory(Invocation &call) {
  release(call);
  if (!call.function.name.ends_with("Async") && !call[0].sameAs(Value::integer(0)) &&
      !isStreamOrdered(call.machine.world.objects[call[0].object]))
    call.machine.world.awaitEverything(call.path);
  call.result = call.host().success(call);
}

void resetDevice(Invocation &call) {
  World &world = call.machine.world;
  for (const ObjectId id : llvm::to_vector(call.path.memory.objects.keys())) {
    const Object &object = world.objects[id];
    if ((!isCudaMemory(object.space) && object.space != Space::Handle) || object.variable ||
        isStreamOrdered(object) || call.path.memory.find(id)->isReleased.sameAs(Value::integer(1)))
      continue;
    Contents &contents = call.path.memory.edit(id);
    contents.isReleased = world.usesSeveralDevices || object.isSummary
                              ? call.machine.fresh(Value::Lost)
                              : Value::integer(1);
    contents.releaseSite = call.site;
    contents.wasReset = true;
  }
  world.awaitEverything(call.path);
  call.result = call.host().success(call);
}

void symbolSize(Invocation &call) {
  announceSymbol(call);
  const auto extent = call.machine.world.extentOf(call.path.memory, call[1].object);
  call.machine.store(call.path, call[0], ir::longScalar, extent.value_or(call.machine.fresh()));
  call.result = call.host().success(call);
}

/// Programs that accept any pointer choose by these whether to copy first.
void pointerAttributes(Invocation &call) {
  call.unknown();
  enum MemoryType : std::uint8_t { Unregistered, Host, Device, Managed };
  const Space space = call.machine.world.objects[call[1].object].space;
  const Contents *contents = call.path.memory.find(call[1].object);
  MemoryType type = isPageable(space) ? Unregistered : Device;
  if (space == Space::Pinned || (contents && contents->isRegistered))
    type = Host;
  if (space == Space::Managed)
    type = Managed;
  if (space != Space::Unknown)
    call.machine.store(call.path, call[0], ir::intScalar, Value::integer(type));
}

void hostFlags(Invocation &call) {
  call.unknown();
  const Contents *contents = call.path.memory.find(call[1].object);
  constexpr std::int64_t invalidValue = 1;
  if (isPageable(call.machine.world.objects[call[1].object].space) &&
      !(contents && contents->isRegistered))
    call.result.bits = invalidValue;
}

} // namespace

void addCudaMemoryModels(ModelTable &table) {
  table.add({"cudaMalloc", "cudaMallocAsync", "cuMemAlloc", "cuMemAllocAsync"},
            allocate<Space::Device>);
  table.add({"cudaMallocFromPoolAsync"}, allocateFromPool);
  table.add({"cudaMallocManaged", "cuMemAllocManaged"}, allocate<Space::Managed>);
  table.add({"cudaMallocHost", "cudaHostAlloc", "cuMemAllocHost", "cuMemHostAlloc"},
            allocate<Space::Pinned>);
  table.add({"cudaMallocPitch", "cuMemAllocPitch"}, allocatePitched);
  table.add({"cudaMalloc3D"}, allocate3D);
  table.add({"cudaHostRegister", "cuMemHostRegister*"}, registerHostMemory<true>);
  table.add({"cudaHostUnregister"}, registerHostMemory<false>);
  table.add({"cudaHostGetDevicePointer", "cuMemHostGetDevicePointer"}, devicePointerOfHostMemory);
  table.add({"cudaGetSymbolAddress"}, symbolAddress);
  table.add({"cudaGetSymbolSize"}, symbolSize);
  table.add({"cudaPointerGetAttributes"}, pointerAttributes);
  table.add({"cudaHostGetFlags"}, hostFlags);
  table.add(
      {"cudaFree", "cudaFreeHost", "cudaFreeAsync", "cuMemFree", "cuMemFreeHost", "cuMemFreeAsync"},
      freeMemory);
  table.add({"cudaDeviceReset", "cudaThreadExit"}, resetDevice);
  table.add({"cuCtxDestroy", "cuDevicePrimaryCtxRelease", "cuDevicePrimaryCtxReset"},
            [](Invocation &call) {
              call.unknown();
              for (const ObjectId id : llvm::to_vector(call.path.memory.objects.keys()))
                handOver(call.machine.world, call.path, Value::pointer(id));
            });
  // In the default stream it stands between the work of the others, as any work there does.
  table.add({"cudaMemPrefetchAsync*"}, [](Invocation &call) {
    const Value stream = call[call.size() - 1];
    call.machine.world.emit(&Observer::ordered, call.path,
                            Ordering{Ordering::Kind::Follows, stream, stream});
    call.result = call.host().success(call);
  });
  table.add({"cudaMemAdvise*", "cudaStreamAttachMemAsync"},
            [](Invocation &call) { call.result = call.host().success(call); });
}

} // namespace cuvet::engine
