#include "checks/engine/host/UnknownCalls.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/host/Readers.h"
#include "checks/engine/host/Waits.h"
#include "checks/engine/models/Invocation.h"
#include "checks/ir/Link.h"

namespace cuvet::engine {

UnknownCalls::UnknownCalls(HostWalk &host) : host(host), world(host.world) {}

void UnknownCalls::forgetThrough(Path &path, const ir::Parameter &argument, const Value &value,
                                 bool isLibrary) {
  const ir::Type &type = world.program.types[argument.type];
  const bool isPointer = type.kind == ir::Type::Kind::Pointer && !argument.isIndirect;
  const Value at = isPointer || argument.isIndirect ? host.resolve(value) : value;
  if (!at.object || world.objects[at.object].isConst)
    return;

  // The argument reaches a whole array of its type, but just one member of a struct.
  const ir::TypeId pointee = isPointer ? type.element : argument.type;
  ir::TypeId held = world.objects[at.object].element;
  while (world.program.types[held].kind == ir::Type::Kind::Array)
    held = world.program.types[held].element;
  const bool isMember = held != pointee &&
                        world.program.types[held].kind != ir::Type::Kind::Scalar &&
                        world.program.types[held].kind != ir::Type::Kind::Pointer &&
                        (held != 0 || world.objects[at.object].space == Space::Unknown);
  std::int64_t bytes = !isPointer || isMember ? world.program.types[pointee].size : 0;
  if (bytes == 0)
    bytes = Contents::toTheEnd;

  llvm::SmallVector<ObjectId> beyond;
  llvm::SmallVector<const ir::Function *> callbacks;
  if (const Contents *contents = path.memory.find(at.object)) {
    const bool isPlaced = at.kind == Value::Kind::Integer;
    host.steps += contents->cells.size() / 16;
    for (const Contents::Cell &cell : contents->cells) {
      if (isPlaced && (cell.offset < at.bits || cell.offset - at.bits >= bytes))
        continue;
      host.use(path, cell.value);
      if (cell.value.kind == Value::Kind::Function)
        callbacks.push_back(&world.program.definitionOf(cell.value.bits));
      if (cell.value.object && (argument.isWritable || argument.isCopy || !isLibrary))
        beyond.push_back(cell.value.object);
    }
  }
  for (const ir::Function *callback : callbacks) {
    world.unfollowed.insert(callback);
    forgetStatics(path, *callback);
  }
  const bool isOverwritten = argument.isWritable && !argument.isCopy;
  for (const ObjectId object : beyond) {
    // The pointer to it is about to be forgotten, though it may well stay as it is.
    if (isOverwritten)
      handOver(world, path, Value::pointer(object));
    if (world.objects[object].isConst)
      continue;
    // A library's iterator reaches its elements; any other pointer is unlikely to be re-aimed.
    if (argument.isCopy && !type.library.empty())
      path.memory.edit(object).forget(world.fresh());
    else
      path.memory.edit(object).forgetNumbers(world.fresh());
  }
  if (isOverwritten)
    host.fill(path, at, bytes == Contents::toTheEnd ? world.fresh() : Value::integer(bytes),
              Value::unknown(mix(world.occasionOf(path), at.identity(), 1)));
}

void UnknownCalls::forgetStatics(Path &path, const ir::Function &callee) {
  const auto [entry, isNew] = staticsOf.try_emplace(&callee);
  if (isNew)
    entry->second = ir::staticsWithinReach(world.program, callee);
  for (const ir::VariableId variable : entry->second)
    path.memory.edit(world.objectOf(variable)).forgetNumbers(world.fresh(Value::Lost));
}

void UnknownCalls::handOn(Invocation &call, std::size_t index) {
  host.use(call.path, call[index]);
  ir::Parameter readOnly = call.argument(index);
  readOnly.isWritable = readOnly.isCopy = false;
  forgetThrough(call.path, readOnly, call[index], true);
}

std::optional<Value> UnknownCalls::resultOfPureCall(const Invocation &call) const {
  if (!call.function.isLibrary || call.arguments.empty())
    return std::nullopt;
  Value result = Value::unknown(call.function.definition);
  const auto absorb = [&](const Value &value) {
    result =
        Value::unknown(mix(result.bits, value.offset().identity()), result.flags | value.flags);
  };
  llvm::SmallVector<Value> pending;
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    if (argument.isWritable)
      return std::nullopt;
    pending.push_back(value);
  }
  // What a pointer leads to counts, not where that is: two literals with one text are equal.
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const Value value = pending[next];
    const Contents *contents = call.path.memory.find(value.object);
    absorb(value);
    if (pending.size() > budget::pureCallCells)
      return std::nullopt;
    if (!contents)
      absorb(Value::integer(value.object));
    else if (!world.objects[value.object].isConst &&
             world.objects[value.object].space != Space::Stack)
      absorb(contents->seed);
    if (contents)
      llvm::append_range(pending,
                         llvm::map_range(contents->cells, std::mem_fn(&Contents::Cell::value)));
    if (contents && contents->cells.empty())
      absorb(contents->seed);
  }
  return result;
}

void UnknownCalls::loseSightOfReach(Invocation &call) {
  const ir::Function &callee = call.function;
  const llvm::StringRef name = callee.name;
  Path &path = call.path;
  llvm::SmallVector<ObjectId> starts;
  bool runsOwnCode = !callee.isLibrary;
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    runsOwnCode |=
        value.kind == Value::Kind::Function || world.program.types[argument.type].callOperator != 0;
    if (value.object && (argument.isWritable || argument.isCopy || !callee.isLibrary))
      starts.push_back(value.object);
    if (argument.isWritable && world.objects[host.resolve(value).object].isSummary &&
        !name.starts_with("std::"))
      assumeAllWritten(world, path, false);
  }
  host.steps += runsOwnCode ? path.memory.objects.size() / 8 : 0;
  if (runsOwnCode)
    for (const ObjectId id : path.memory.objects.keys())
      if (const Object &object = world.objects[id];
          object.variable && object.space != Space::Stack && !object.isConst)
        starts.push_back(id);
  const bool mayCallCuda = runsOwnCode && (callee.isLibrary || !callee.hasBody() ||
                                           (callee.traits & ir::CallsCuda) != 0);
  const bool mayFree =
      mayCallCuda || name.starts_with("std::") || name.contains_insensitive("free");
  for (const ObjectId id : path.memory.reachedFrom(starts)) {
    path.memory.assumeWritten(id);
    if (const Space space = world.objects[id].space;
        mayFree && (space == Space::Handle || isCudaMemory(space)))
      path.memory.doubtRelease(id);
  }
  if (mayCallCuda && !callee.isLibrary && !callee.hasBody())
    world.setDevice(path, Value::unknown(mix(world.occasionOf(path), 5)));
  if (mayCallCuda)
    world.awaitEverything(path);
  else
    orderWork(call);
}

void UnknownCalls::run(Invocation &call) {
  const ir::Function &callee = call.function;
  Path &path = call.path;
  loseSightOfReach(call);
  bool runsUnseenCode =
      !callee.isLibrary && (!callee.hasBody() || (callee.traits & ir::FetchesStatus) != 0);
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    host.use(path, value);
    forgetThrough(path, argument, value, callee.isLibrary);
    // A library may call what it is handed.
    const ir::FunctionId callback = value.kind == Value::Kind::Function
                                        ? value.bits
                                        : world.program.types[argument.type].callOperator;
    if (callback) {
      world.unfollowed.insert(&world.program.definitionOf(callback));
      forgetStatics(path, world.program.definitionOf(callback));
    }
    runsUnseenCode |= (world.program.definitionOf(callback).traits & ir::FetchesStatus) != 0;
  }
  if (runsUnseenCode)
    world.emit(&Observer::calledUnseen, path, callee);
  if (!callee.isLibrary) {
    forgetStatics(path, callee);
    world.unfollowed.insert(&callee);
  }

  const ir::Type &result = world.program.types[call.call.type];
  if (call.call.slot != ir::noOperand)
    host.fill(path, call.slot, Value::integer(result.size),
              Value::unknown(mix(world.occasionOf(path), 2)));
  // Libraries report success as zero.
  const llvm::StringRef name = result.name;
  const bool isStatus = name == "cudaError" || name == "CUresult" || name == "cudaError_enum" ||
                        name.ends_with("Status_t") || name.ends_with("Status") ||
                        name.ends_with("Result_t") || name.ends_with("Result");
  const bool isLost = callee.hasBody() && !isReader(callee);
  if (callee.isLibrary && isStatus && result.kind == ir::Type::Kind::Scalar)
    call.result = host.success(call);
  else
    call.result = resultOfPureCall(call).value_or(
        Value::unknown(mix(world.occasionOf(path), 3), isLost ? Value::Lost : 0));
}

} // namespace cuvet::engine
