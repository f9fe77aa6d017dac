// The project's own allocators and error checks. Their arguments are told apart by their types.
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/models/Invocation.h"
#include "checks/engine/models/Models.h"

namespace cuvet::engine {
namespace {

using Kind = ir::Type::Kind;

llvm::SmallVector<std::size_t> argumentsWhere(const Invocation &call,
                                              llvm::function_ref<bool(const ir::Type &)> fits) {
  return llvm::to_vector(llvm::make_filter_range(
      llvm::seq(call.size()), [&](std::size_t index) { return fits(call.typeOf(index)); }));
}

bool isStatus(const ir::Type &type) { return llvm::StringRef(type.name).starts_with("cudaError"); }

/// A number that was made with `sizeof`, or else the only number that a `void *` is asked for with.
/// Any other may count elements, or be a flag.
Value bytesAskedFor(const Invocation &call, bool isUntyped) {
  const auto numbers = argumentsWhere(call, [](const ir::Type &type) {
    return type.kind == Kind::Scalar && !type.scalar.isReal();
  });
  if (numbers.size() == 1 && (isUntyped || call.scalar(numbers[0]).unit != 0))
    return call.scalar(numbers[0]);
  return call.machine.fresh(Value::Lost);
}

bool allocate(Invocation &call, Space space) {
  const auto &types = call.program().types;
  const auto outputs = argumentsWhere(call, [&](const ir::Type &type) {
    return type.kind == Kind::Pointer && types[type.element].kind == Kind::Pointer;
  });
  const bool isReturned = call.resultType().kind == Kind::Pointer;
  if (!isReturned && outputs.size() != 1)
    return false;
  const ir::TypeId element =
      isReturned ? call.resultType().element : types[call.pointeeOf(outputs[0])].element;
  // A qualified allocator would stand for a library's container.
  const llvm::StringRef name = call.function.name;
  const Value pointer =
      call.host().allocateUnwritten(call.path,
                                    {.space = space,
                                     .element = element,
                                     .site = call.site,
                                     .allocator = name.substr(name.rfind(':') + 1)},
                                    bytesAskedFor(call, types[element].size == 0));
  // It may clear the memory, and its pool may take the memory back.
  call.path.memory.assumeWritten(pointer.object);
  if (llvm::none_of(llvm::make_second_range(call.program().roles),
                    [](ir::Role role) { return role == ir::Role::Frees; }))
    handOver(call.machine.world, call.path, pointer);
  if (isReturned)
    call.result = pointer;
  else
    call.storePointer(call.scalar(outputs[0]), pointer);
  if (!isReturned && !isStatus(call.resultType()))
    call.result = call.machine.fresh();
  return true;
}

bool giveBack(Invocation &call) {
  const auto pointers = argumentsWhere(call, [&](const ir::Type &type) {
    return type.kind == Kind::Pointer && call.program().types[type.element].kind != Kind::Pointer;
  });
  if (pointers.empty())
    return false;
  // A method's first pointer is its object.
  const std::size_t index =
      call.function.owner != 0 && pointers.size() > 1 ? pointers[1] : pointers[0];
  const ObjectId object = call.scalar(index).object;
  const Object &described = call.machine.world.objects[object];
  if (described.allocator.empty() || described.isSummary || call.argument(index).isIndirect)
    return false;
  call.machine.world.emit(
      &Observer::releasing, call.path,
      Release{call.site, call.function.name, call[index], call.argument(index).site});
  Contents &contents = call.path.memory.edit(object);
  contents.isReleased = Value::integer(1);
  contents.releaseSite = call.site;
  call.machine.world.awaitEverything(call.path);
  return true;
}

/// Tests the statuses that it is given, or else the last error.
void checkErrors(Invocation &call) {
  HostWalk &host = call.host();
  World &world = call.machine.world;
  const auto statuses = argumentsWhere(call, isStatus);
  for (const std::size_t index : statuses)
    host.use(call.path, call.scalar(index));
  if (!statuses.empty())
    return;
  const Value status = host.success(call);
  world.emit(
      &Observer::statusReturned, call.path,
      StatusCall{StatusCall::Kind::GetLastError, call.site, call.function.name, {status.marks}});
  host.use(call.path, status);
  // It may well wait for the GPU first.
  world.awaitEverything(call.path);
}

} // namespace

bool playRole(Invocation &call, ir::Role role) {
  constexpr std::array spaces{Space::Device, Space::Managed, Space::Pinned, Space::Heap};
  if (role == ir::Role::Frees)
    return giveBack(call);
  if (role != ir::Role::ChecksErrors)
    return allocate(call, spaces[static_cast<std::size_t>(role)]);
  checkErrors(call);
  call.result = isStatus(call.resultType()) ? Value::integer(0) : call.machine.fresh();
  return true;
}

} // namespace cuvet::engine
