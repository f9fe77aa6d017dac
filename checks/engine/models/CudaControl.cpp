// The CUDA runtime's launch, status and graph functions.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

template <StatusCall::Kind kind> void reportsStatus(Invocation &call) {
  call.result = call.host().success(call);
  const StatusCall event{
      kind, call.site, call.function.name, {call.result.marks}, call.call.isDiscarded};
  call.machine.world.emit(&Observer::statusReturned, call.path, event);
  if (kind == StatusCall::Kind::Synchronize)
    call.machine.world.emit(&Observer::ordered, call.path,
                            call.size() == 0 || call.function.name == "cuCtxSynchronize"
                                ? Ordering{Ordering::Kind::Device}
                                : Ordering{Ordering::Kind::Host, call[0]});
}

void launchAndReturnStatus(Invocation &call, Launch &request) {
  call.result = call.host().success(call);
  request.function = call.function.name;
  request.status = {call.result.marks};
  call.host().launcher.launch(call.path, request);
}

/// Takes the arguments from a table that holds the address of each.
void readArguments(Invocation &call, Launch &request, const Value &table) {
  if (!request.kernel)
    return;
  for (const auto &[index, parameter] : llvm::enumerate(request.kernel->parameters)) {
    const Value address = call.loadPointer(
        call.machine.advance(table, static_cast<std::int64_t>(index) * ir::pointerScalar.bytes));
    const ir::Scalar type =
        parameter.isIndirect ? ir::pointerScalar : call.program().types[parameter.type].scalar;
    const Object &variable = call.machine.world.objects[address.object];
    request.givenTypes.push_back(variable.variable && !variable.isTemporary ? variable.element : 0);
    request.arguments.push_back(parameter.isCopy ? address
                                                 : call.machine.load(call.path, address, type));
  }
}

void launchKernel(Invocation &call) {
  Launch request = call.host().launcher.request(call, call[0], call[1], call[2]);
  readArguments(call, request, call[3]);
  request.sharedBytes = call[4];
  request.stream = call[5];
  request.mayBeCooperative = call.function.name == "cudaLaunchCooperativeKernel";
  launchAndReturnStatus(call, request);
}

void readAttributes(Invocation &call, Launch &request) {
  // Their numbers in cudaLaunchAttributeID. A later toolkit has one that allows more shared memory.
  enum Id : std::uint8_t { Cooperative = 2, ClusterDimension = 4, LastKnown = 16 };
  constexpr std::int64_t sizeOfAttribute = 72;
  constexpr std::int64_t offsetOfValue = 8;
  const auto number = [&](const Value &address) {
    return call.machine.load(call.path, address, ir::intScalar);
  };
  const Value count = number(call.member(0, "numAttrs"));
  const Value list = call.loadPointer(call.member(0, "attrs"));
  const bool isKnown = count.isInteger() && count.bits <= LastKnown;
  request.mayBeCooperative = request.mayOptIn = !isKnown;
  for (std::int64_t index = 0; isKnown && index < count.bits; ++index) {
    const Value attribute = call.machine.advance(list, index * sizeOfAttribute);
    const Value id = number(attribute);
    request.mayBeCooperative |= !id.isInteger() || id.bits == Cooperative;
    request.mayOptIn |= !id.isInteger() || id.bits > LastKnown;
    if (!id.sameAs(Value::integer(ClusterDimension)))
      continue;
    request.cluster.clear();
    for (const std::int64_t axis : {0, 1, 2})
      request.cluster.push_back(
          number(call.machine.advance(attribute, offsetOfValue + (axis * ir::intScalar.bytes))));
  }
}

/// The configuration starts with the grid and the block.
Launch configuredRequest(Invocation &call) {
  constexpr std::int64_t sizeOfDim3 = 12;
  Launch request = call.host().launcher.request(call, call.scalar(1), call[0],
                                                call.machine.advance(call[0], sizeOfDim3));
  request.sharedBytes = call.loadPointer(call.member(0, "dynamicSmemBytes"));
  request.stream = call.loadPointer(call.member(0, "stream"));
  readAttributes(call, request);
  return request;
}

void launchKernelEx(Invocation &call) {
  Launch request = configuredRequest(call);
  constexpr std::size_t first = 2;
  for (std::size_t index = first;
       request.kernel && index < call.size() && index - first < request.kernel->parameters.size();
       ++index) {
    const bool isIndirect = request.kernel->parameters[index - first].isIndirect;
    request.arguments.push_back(isIndirect ? call[index] : call.scalar(index));
    request.argumentSites.push_back(call.argument(index).site);
  }
  launchAndReturnStatus(call, request);
}

void launchKernelExC(Invocation &call) {
  Launch request = configuredRequest(call);
  readArguments(call, request, call[2]);
  launchAndReturnStatus(call, request);
}

/// A graph's launch reports the errors of its nodes, so this one is as if captured.
void addKernelNode(Invocation &call) {
  const auto member = [&](llvm::StringRef name) { return call.member(4, name); };
  Launcher &launcher = call.host().launcher;
  Launch request = launcher.request(call, call.loadPointer(member("func")), member("gridDim"),
                                    member("blockDim"));
  request.sharedBytes =
      call.machine.load(call.path, member("sharedMemBytes"), {ir::Scalar::Kind::Unsigned, 4});
  readArguments(call, request, call.loadPointer(member("kernelParams")));
  request.mayBeCooperative = request.mayOptIn = true;
  const bool wasCapturing = std::exchange(call.path.isCapturing, true);
  launcher.launch(call.path, request);
  call.path.isCapturing = wasCapturing;
  call.storePointer(call[0], call.machine.fresh());
  call.result = call.host().success(call);
}

/// Work that was recorded earlier, or loaded as a module, may write anything that the GPU can
/// reach.
void runsUnseenWork(Invocation &call) {
  call.unknown();
  for (const ObjectId object : llvm::to_vector(call.path.memory.objects.keys()))
    if (const Space space = call.machine.world.objects[object].space;
        space >= Space::Pinned && space <= Space::Device)
      call.path.memory.edit(object).forgetNumbers(call.machine.fresh());
  assumeAllWritten(call.machine.world, call.path, false);
}

/// The attribute is at `position`, and its value after it. A handle may be any kernel's.
template <std::size_t position> void setKernelAttribute(Invocation &call) {
  constexpr std::int64_t maxDynamicSharedMemorySize = 8;
  const ir::Function *kernel =
      call[0].kind == Value::Kind::Function ? &call.program().functions[call[0].bits] : nullptr;
  if (!call[position].isInteger() || call[position].bits == maxDynamicSharedMemorySize)
    call.machine.world.sharedAllowances[kernel] = call[position + 1];
  call.result = call.host().success(call);
}

struct DeviceProperty {
  llvm::StringRef member;
  /// Its number in cudaDeviceAttr.
  std::int64_t attribute = 0;
  std::int64_t value = 0;
};

/// What is the same on every GPU. A program that asks whether kernels may use pageable memory is
/// followed as on a machine where they may not.
constexpr std::array deviceProperties{
    DeviceProperty{"maxThreadsPerBlock", 1, limits::threadsPerBlock},
    DeviceProperty{"warpSize", 10, limits::threadsPerWarp},
    DeviceProperty{"pageableMemoryAccess", 88, 0},
    DeviceProperty{"pageableMemoryAccessUsesHostPageTables", 100, 0}};

void getProperties(Invocation &call) {
  call.unknown();
  for (const DeviceProperty &property : deviceProperties)
    call.machine.store(call.path, call.member(0, property.member), ir::intScalar,
                       Value::integer(property.value));
}

void getAttribute(Invocation &call) {
  call.unknown();
  for (const DeviceProperty &property : deviceProperties)
    if (call[1].sameAs(Value::integer(property.attribute)))
      call.machine.store(call.path, call[0], ir::intScalar, Value::integer(property.value));
}

} // namespace

void addCudaControlModels(ModelTable &table) {
  using enum StatusCall::Kind;
  table.add({"cudaGetLastError"}, reportsStatus<GetLastError>);
  table.add({"cudaPeekAtLastError"}, reportsStatus<PeekAtLastError>);
  table.add({"cudaDeviceSynchronize", "cudaThreadSynchronize", "cudaStreamSynchronize",
             "cudaEventSynchronize", "cuCtxSynchronize", "cuStreamSynchronize",
             "cuEventSynchronize"},
            reportsStatus<Synchronize>);
  table.add({"cudaGetErrorString", "cudaGetErrorName"}, [](Invocation &call) {
    call.result = call.machine.resolve(call.machine.fresh()).from(call[0]);
  });
  table.add({"cudaFuncSetAttribute", "cudaKernelSetAttributeForDevice", "cuFuncSetAttribute"},
            setKernelAttribute<1>);
  table.add({"cuKernelSetAttribute"}, setKernelAttribute<0>);
  table.add({"cudaSetDevice"}, [](Invocation &call) {
    call.machine.world.usesSeveralDevices |= !call[0].sameAs(Value::integer(0));
    call.machine.world.setDevice(call.path, call[0]);
    call.result = call.host().success(call);
  });
  table.add({"cudaGetDevice"}, [](Invocation &call) {
    call.unknown();
    if (const World &world = call.machine.world; world.usesSeveralDevices)
      call.machine.store(call.path, call[0], ir::intScalar, world.deviceOf(call.path));
  });
  table.add({"cuCtxSetCurrent", "cuCtxPushCurrent", "cuCtxPopCurrent"}, [](Invocation &call) {
    call.unknown();
    call.machine.world.setDevice(call.path, call.machine.fresh());
  });
  table.add({"cudaLaunchKernel", "cudaLaunchCooperativeKernel"}, launchKernel);
  table.add({"cudaLaunchKernelEx"}, launchKernelEx);
  table.add({"cudaLaunchKernelExC"}, launchKernelExC);
  table.add({"cudaGraphAddKernelNode"}, addKernelNode);

  table.add({"cudaGraphLaunch", "cuGraphLaunch", "cuLaunchKernel*"}, runsUnseenWork);
  table.add({"cudaGetDeviceProperties*"}, getProperties);
  table.add({"cudaGetDeviceCount"}, [](Invocation &call) {
    constexpr std::int64_t mostOrdinaryDevices = 8;
    call.machine.store(call.path, call[0], ir::intScalar,
                       call.host().input(call.argument(0).site, {0, mostOrdinaryDevices}));
    call.result = call.host().success(call);
  });
  table.add({"cudaDeviceGetAttribute"}, getAttribute);
}

} // namespace cuvet::engine
