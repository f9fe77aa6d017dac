#include "checks/engine/walk/KernelWalk.h"

#include "checks/engine/models/Invocation.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

/// The steps that a launch is meant to take, shared among its threads, and the most that it may.
constexpr std::uint64_t plannedSteps = 600'000;
constexpr std::uint64_t mostSteps = 3'000'000;
constexpr std::uint64_t leastStepsPerThread = 200;
constexpr std::uint64_t mostStepsPerThread = 20'000;

} // namespace

KernelWalk::KernelWalk(World &world, Calculator &calculator, const KernelRun &run)
    : Machine(world, calculator, Space::Thread), launched(run),
      memory(world, run.host->memory, *run.scenario),
      stepsPerThread(
          std::clamp(plannedSteps / run.sampled, leastStepsPerThread, mostStepsPerThread)) {
  inheritedFacts = run.facts;
}

Path KernelWalk::startingPath() {
  Path path;
  llvm::SmallVector<Value> arguments;
  for (const auto &[parameter, given] :
       llvm::zip(launched.kernel->parameters, launched.arguments)) {
    Value value = memory.concretise(given);
    value.marks = 0;
    if (parameter.isCopy) {
      // Each thread has its own copy of a struct that is passed by value.
      const std::int64_t size = world.program.types[parameter.type].size;
      const Value original = resolve(value);
      value = Value::pointer(
          world.objects.add({.space = Space::Thread, .stride = size, .element = parameter.type}));
      Contents &contents = path.memory.edit(value.object);
      const Contents *source = launched.host->memory.find(original.object);
      if (source && original.kind == Value::Kind::Integer)
        contents.copy(0, *source, original.bits, size);
      for (Contents::Cell &cell : contents.cells)
        cell.value = memory.concretise(cell.value);
    }
    arguments.push_back(value);
  }
  enter(path, *launched.kernel, Value::integer(0), arguments);
  return path;
}

std::size_t KernelWalk::walk(llvm::ArrayRef<Triple> blocks, llvm::ArrayRef<Triple> indices) {
  const Path start = startingPath();
  std::size_t walked = 0;
  while (walked < blocks.size() && walkBlock(blocks[walked], indices, start)) {
    ++walked;
    // A few threads of each other block will do for the rest.
    if (walked >= 2 && totalSteps > 2 * plannedSteps && indices.size() > limits::threadsPerWarp * 2)
      break;
  }
  world.kernelSteps += totalSteps;
  return walked;
}

bool KernelWalk::resume(Runner &runner) {
  current = &runner;
  steps = runner.steps;
  milestones = runner.barriers;
  const Stop stop = run(runner.paths, steps + mostSteps - std::min(mostSteps, totalSteps));
  totalSteps += steps - runner.steps;
  runner.steps = steps;
  runner.barriers = milestones;
  // Giving up early on threads that are too slow leaves more steps for a smaller sample.
  const bool isTooSlow = runner.steps * (launched.sampled / 8) > 2 * mostSteps;
  return stop != Stop::OutOfSteps && !isTooSlow;
}

bool KernelWalk::walkBlock(const Triple &block, llvm::ArrayRef<Triple> indices, const Path &start) {
  const auto linear = [](const Triple &index, const Triple &extent) {
    return static_cast<std::int64_t>(
        (((static_cast<std::uint64_t>(index[2]) * extent[1]) + index[1]) * extent[0]) + index[0]);
  };
  std::vector<Runner> runners(indices.size());
  for (auto [runner, index] : llvm::zip(runners, indices)) {
    runner.thread = {.block = block,
                     .index = index,
                     .blockNumber = linear(block, launched.grid),
                     .number = static_cast<std::int32_t>(linear(index, launched.block))};
    runner.paths.push_back(std::make_unique<Path>(start));
    if (!resume(runner))
      return false;
  }
  const auto isReady = [](const Runner &r) { return !r.paths.empty() && !r.waitsForBlock; };
  while (llvm::any_of(runners, [](const Runner &runner) { return !runner.paths.empty(); })) {
    if (llvm::none_of(runners, isReady)) {
      // One thread may have taken a lock for its whole block.
      const auto winner =
          llvm::find_if(runners, [](const Runner &runner) { return runner.thread.isElected; });
      const Thread elected = winner == runners.end() ? Thread{} : winner->thread;
      for (Runner &runner : runners) {
        runner.waitsForBlock = false;
        if (elected.isElected && !runner.thread.isElected)
          runner.thread.contest = elected.contest;
        runner.thread.isElected = elected.isElected;
        runner.thread.warpPhase = 0;
        ++runner.thread.blockPhase;
      }
    }
    for (Runner &runner : runners)
      if (isReady(runner) && !resume(runner))
        return false;
  }
  memory.endBlock();
  return true;
}

void KernelWalk::wait(Invocation &call, Scope scope) {
  ++milestones;
  call.waits = true;
  if (scope == Scope::Warp) {
    ++thread().warpPhase;
    return;
  }
  current->waitsForBlock = true;
  if (scope == Scope::Grid) {
    ++thread().gridPhase;
    sawEverything = false;
    memory.distrust(false);
  }
}

std::uint64_t KernelWalk::loopAllowance(bool hasMilestones) const {
  if (steps > 8 * stepsPerThread)
    return 0;
  return hasMilestones ? 3 * stepsPerThread : stepsPerThread;
}

void KernelWalk::summarised(bool hasMilestones) {
  if (hasMilestones)
    ++thread().drift;
}

void KernelWalk::testedUnknown(const Fact &fact) {
  const Term *test =
      fact.condition->kind == Term::Kind::Not ? fact.condition->operands[0] : fact.condition;
  const bool picksOne = test->kind != Term::Kind::Within || test->bounds.isPoint();
  if ((fact.flags & Value::Agreed) != 0 && (picksOne || fact.reason == Fact::Reason::Loop)) {
    // Waiting in a loop may be for a signal rather than a lock, and a signal orders other threads.
    const bool isSole = !thread().isElected || thread().contest == thread().lock;
    const bool isContest = thread().isLockShared || fact.reason != Fact::Reason::Loop;
    thread().contest = isSole && isContest ? thread().lock : 0;
    thread().isElected = true;
  }
}

Value KernelWalk::addressOf(Path & /*path*/, ir::VariableId variable) {
  return Value::pointer(world.objectOf(variable));
}

Value KernelWalk::builtin(ir::Builtin variable, std::int64_t axis) {
  switch (variable) {
  case ir::Builtin::ThreadIndex:
    return {.kind = Value::Kind::Integer, .flags = Value::Positional, .bits = thread().index[axis]};
  case ir::Builtin::BlockIndex:
    return {.kind = Value::Kind::Integer, .flags = Value::Positional, .bits = thread().block[axis]};
  case ir::Builtin::BlockSize:
    return Value::integer(launched.block[axis]);
  case ir::Builtin::GridSize:
    break;
  }
  return Value::integer(launched.grid[axis]);
}

void KernelWalk::announce(const Path &path, Access::Kind kind, const Value &address,
                          std::int64_t bytes, const Value &value) {
  steps += 2;
  const Access access{
      .kind = kind,
      .site = path.instruction().site,
      .caller = path.frames.size() > 1 ? launched.kernel->code[path.frames.front().pc].site : 0,
      .address = address,
      .bytes = bytes,
      .value = value,
      .thread = &thread(),
      .guards = path.facts,
      .marks = DeviceMemory::marksOf(address)};
  world.emit(&Observer::accessed, access);
  if ((kind == Access::Kind::Store || kind == Access::Kind::Update) &&
      world.objects[address.object].space != Space::Shared)
    strides.record(access);
}

Value KernelWalk::loadShared(const Value &address, ir::Scalar type) {
  std::optional<Value> value = memory.load(thread(), address, type);
  if (!value) {
    const Contents *contents = launched.host->memory.find(address.object);
    value = contents ? loadAnywhere(*contents, address.offset(), type)
                     : Value::unknown(mix(address.identity(), 11)).from(address);
  }
  value->marks |= DeviceMemory::marksOf(address);
  // What lies at a lost address is as lost as the address.
  if (!value->isKnown())
    value->flags |= address.flags & (Value::Lost | Value::Blurred);
  if (!value->has(Value::Relayed))
    value->flags &= ~Value::Positional;
  return *value;
}

Value KernelWalk::load(Path &path, const Value &address, ir::Scalar type) {
  const Value at = resolve(address);
  if (isOwn(at))
    return Machine::load(path, at, type);
  Value value = loadShared(at, type);
  announce(path, Access::Kind::Load, at, type.bytes, value);
  if (!path.instruction().isVolatile || value.object)
    return value;
  // A volatile load is there to see what other threads store meanwhile.
  const bool isShared = world.objects[at.object].space == Space::Shared;
  if (!thread().isElected)
    thread().lock = 0;
  return Value::unknown(mix(value.identity(), 12), isShared ? Value::Lost : Value::Agreed)
      .from(value);
}

bool KernelWalk::storeShared(const Path &path, const Value &address, std::int64_t bytes,
                             const Value &value) {
  Value kept = value;
  if (!path.facts.empty()) {
    // The store may not happen, so the place holds either value.
    kept = Value::unknown(mix(value.identity(), path.facts.back().condition->hash)).from(value);
    for (const Fact &fact : path.facts)
      kept.flags |= fact.flags;
  }
  const std::uint32_t marks = DeviceMemory::marksOf(address);
  return memory.store(thread(), address, bytes, kept) && (value.marks & marks) == marks;
}

void KernelWalk::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  const Value at = resolve(address);
  if (isOwn(at)) {
    Machine::store(path, at, type, value);
    return;
  }
  const bool updates = storeShared(path, at, type.bytes, value);
  announce(path, updates ? Access::Kind::Update : Access::Kind::Store, at, type.bytes, value);
}

void KernelWalk::copy(Path &path, const Value &to, const Value &from, ir::TypeId type) {
  const Value target = resolve(to);
  const Value source = resolve(from);
  if (isOwn(target) && isOwn(source)) {
    Machine::copy(path, target, source, type);
    return;
  }
  const ir::Type &copied = world.program.types[type];
  steps += copied.fields.size();
  Value whole = Value::unknown(0);
  bool updates = false;
  for (const ir::Type::Field &field : copied.fields) {
    const Value inSource = advance(source, field.offset);
    const Value inTarget = advance(target, field.offset);
    const Value value = isOwn(source) ? Machine::load(path, inSource, field.scalar)
                                      : loadShared(inSource, field.scalar);
    whole = Value::unknown(mix(whole.bits, value.identity())).from(whole).from(value);
    if (isOwn(target))
      Machine::store(path, inTarget, field.scalar, value);
    else
      updates |= storeShared(path, inTarget, field.scalar.bytes, value);
  }
  if (copied.fields.empty()) {
    whole = Value::unknown(mix(source.identity(), 13), Value::Lost);
    if (isOwn(target))
      Machine::fill(path, target, Value::integer(copied.size), whole);
    else
      memory.scramble(target, copied.size, 0);
  }
  if (!isOwn(source))
    announce(path, Access::Kind::Load, source, copied.size, whole);
  if (!isOwn(target))
    announce(path, updates ? Access::Kind::Update : Access::Kind::Store, target, copied.size,
             whole);
}

void KernelWalk::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  if (isOwn(resolve(address)))
    Machine::fill(path, address, bytes, byte);
  else
    touch(path, Access::Kind::Library, address, Contents::toTheEnd, true);
}

void KernelWalk::touch(Path &path, Access::Kind kind, const Value &address, std::int64_t bytes,
                       bool writes) {
  const Value at = resolve(address);
  if (isOwn(at)) {
    if (writes)
      Machine::fill(path, at, Value::integer(bytes), fresh(Value::Lost | Value::Blurred));
    return;
  }
  if (writes)
    memory.scramble(at, bytes, kind == Access::Kind::Atomic ? Value::Agreed : Value::Blurred);
  announce(path, kind, at, bytes, {});
}

void KernelWalk::callUnknown(Invocation &call) {
  const ir::Function &callee = call.function;
  const llvm::StringRef name = callee.name;
  // These libraries let threads wait for each other and exchange values.
  const bool isCollective = name.starts_with("cooperative_groups::") || name.starts_with("cub::") ||
                            name.starts_with("nvcuda::") ||
                            (name.starts_with("cuda::") && !name.starts_with("cuda::std::"));
  bool isPure = callee.isLibrary && !isCollective && !call.arguments.empty();
  Value result = Value::unknown(callee.definition);
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    const ir::Type &type = world.program.types[argument.type];
    if (!argument.isIndirect && type.kind != ir::Type::Kind::Pointer &&
        type.kind != ir::Type::Kind::Array) {
      result = Value::unknown(mix(result.bits, value.identity())).from(result).from(value);
      continue;
    }
    const bool writes = argument.isWritable && !argument.isCopy;
    if (argument.isIndirect && !writes && !type.fields.empty()) {
      for (const ir::Type::Field &field : type.fields) {
        const Value part = load(call.path, advance(value, field.offset), field.scalar);
        result = Value::unknown(mix(result.bits, part.identity())).from(result).from(part);
      }
      continue;
    }
    isPure = false;
    touch(call.path, Access::Kind::Library, value,
          argument.isIndirect && type.size > 0 ? type.size : Contents::toTheEnd, writes);
  }

  call.result = isPure ? result : fresh(Value::Lost | Value::Blurred);
  if (call.call.slot != ir::noOperand)
    fill(call.path, call.slot, Value::integer(world.program.types[call.call.type].size),
         call.result);
  if (!callee.isLibrary || isCollective)
    sawEverything = false;
  const bool takesTurns =
      name.contains("semaphore") || name.contains("mutex") || name.contains("latch");
  if (takesTurns || (!callee.isLibrary && !callee.hasBody()))
    thread().isElected = true;
  else if (isCollective)
    wait(call, Scope::Block);
}

} // namespace cuvet::engine
