#include "checks/engine/sampled/KernelWalk.h"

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
       llvm::zip(launched.kernel->parameters, launched.launch->arguments)) {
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
      releaseBlock(runners);
    }
    for (Runner &runner : runners)
      if (isReady(runner) && !resume(runner))
        return false;
  }
  for (const Runner &runner : runners)
    emit(&Observer::threadEnded, runner.thread);
  memory.endBlock();
  return true;
}

std::uint64_t KernelWalk::loopAllowance(bool hasMilestones) const {
  if (steps > 8 * stepsPerThread)
    return 0;
  return hasMilestones ? 3 * stepsPerThread : stepsPerThread;
}

void KernelWalk::summarised(bool hasMilestones) {
  thread().hasSkippedRounds = true;
  if (hasMilestones)
    ++thread().drift;
}

void KernelWalk::probe(const Path &path, const LoopVisit &visit) {
  const Thread saved = thread();
  const std::uint64_t stepsBefore = steps;
  // The blocks in between are no likelier to stray than the first and the last.
  if (probed || (saved.blockNumber != 0 &&
                 static_cast<double>(saved.blockNumber + 1) != volumeOf(launched.grid)))
    return;
  Paths paths;
  paths.push_back(std::make_unique<Path>(path));
  probed = &visit;
  run(paths, steps + stepsPerThread);
  probed = nullptr;
  thread() = saved;
  world.kernelSteps += steps - stepsBefore;
  steps = stepsBefore;
}

void KernelWalk::testedPosition(const Path &path, const ir::Instruction &branch) {
  const ir::Instruction *comparison = comparisonBefore(path, branch);
  if (!comparison || !ir::isComparison(comparison->arithmetic) || probed)
    return;
  const Value &a = read(path, comparison->a);
  const Value &b = read(path, comparison->b);
  const bool isFirst = a.has(Value::Positional);
  if (!a.isInteger() || !b.isInteger() || isFirst == b.has(Value::Positional))
    return;
  const bool isEquality = comparison->arithmetic < ir::Arithmetic::Less;
  const bool includesBound =
      !isEquality && isFirst == (comparison->arithmetic == ir::Arithmetic::LessEqual);
  const IndexTest test{
      branch.site, &thread(), isFirst ? a.bits : b.bits,
      wrap((isFirst ? b.bits : a.bits) + std::uint64_t{includesBound}, ir::longScalar), isEquality};
  if (!firstBound && !isEquality && test.index == 0 && test.bound > launched.block[0])
    firstBound = test.bound;
  emit(&Observer::testedIndex, test);
}

void KernelWalk::testedUnknown(const Fact &fact, const Value &value) {
  consume(fact.site, value, true);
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
  return Value::pointer(world.objectOf(variable, launched.kernel->definition));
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
    if (argument.isIndirect && !writes && !type.scalars.empty()) {
      for (const ir::Type::Field &field : type.scalars) {
        const Value part = load(call.path, advance(value, field.offset), field.scalar);
        result = Value::unknown(mix(result.bits, part.identity())).from(result).from(part);
      }
      continue;
    }
    isPure = false;
    if (const ir::Type &state = world.program.types[type.element];
        name.starts_with("curand") && state.kind == ir::Type::Kind::Record)
      checkBounds(call.path, Access::Kind::Store, resolve(value), state.size);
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
