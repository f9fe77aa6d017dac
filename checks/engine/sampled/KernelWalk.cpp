#include "checks/engine/sampled/KernelWalk.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/interp/Calls.h"
#include "checks/engine/models/Invocation.h"

namespace cuvet::engine {
namespace {

bool isArrayOfNumbers(const ir::Program &program, ir::TypeId id) {
  const ir::Type &type = program.types[id];
  return type.kind == ir::Type::Kind::Array &&
         (program.types[type.element].kind == ir::Type::Kind::Scalar ||
          isArrayOfNumbers(program, type.element));
}

} // namespace

KernelWalk::KernelWalk(World &world, Calculator &calculator, const KernelRun &run, Audit &audit)
    : Machine(world, calculator, Space::Thread), launched(run), audit(audit), memory(*this),
      synchronisation(*this), landmarks(run), skippedRounds(*this),
      stepsPerThread(std::clamp<std::uint64_t>(run.isBrief ? 0 : budget::plannedSteps / run.sampled,
                                               budget::leastThreadSteps, budget::mostThreadSteps)) {
  inheritedFacts = run.facts;
  scheduler.mostPaths = budget::threadPaths;
}

Path KernelWalk::startingPath() {
  Path path;
  llvm::SmallVector<Value> arguments;
  for (const auto &[parameter, given] :
       llvm::zip(launched.kernel->parameters, launched.launch->arguments)) {
    Value value = memory.device.concretise(given);
    value.marks = 0;
    const ir::Type &type = world.program.types[parameter.type];
    if (parameter.isCopy) {
      // Each thread has its own copy of a struct that is passed by value.
      const Value original = resolve(value);
      value = Value::pointer(world.objects.add(
          {.space = Space::Thread, .stride = type.size, .element = parameter.type}));
      Contents &contents = path.memory.edit(value.object);
      contents.count = Value::integer(1);
      const Contents *source = launched.host->memory.find(original.object);
      if (source && original.kind == Value::Kind::Integer)
        contents.copy(0, *source, original.bits, type.size);
      for (Contents::Cell &cell : contents.cells)
        cell.value = memory.device.concretise(cell.value);
      for (const auto &[offset, scalar] : type.scalars)
        if (const Value member = contents.read(offset, scalar);
            member.isUnknown() && launched.scenario->valueOf(member.bits))
          contents.write({offset, scalar.bytes, scalar.bytes, memory.device.concretise(member)});
    }
    if (type.kind == ir::Type::Kind::Pointer || parameter.isIndirect)
      audit.name(resolve(value).object, parameter.name);
    arguments.push_back(value);
  }
  enterFunction(world, path, *launched.kernel, Value::integer(0), arguments);
  return path;
}

Machine::Stop KernelWalk::resume(Runner &next, std::uint64_t allowance) {
  current = &next;
  if (world.trace)
    world.trace->resumed(next.thread);
  if (next.paths.front()->attachments.empty())
    next.paths.front()->attachments.push_back(std::make_shared<Phase>(stretches));
  if (const auto finish = std::exchange(next.finishExchange, nullptr))
    finish(*next.paths.back());
  steps = next.steps;
  loops.milestones = next.milestones;
  const Stop stop = run(next.paths, steps + allowance);
  next.steps = steps;
  next.milestones = loops.milestones;
  return stop;
}

void KernelWalk::probe(const Path &path, const LoopVisit &visit, std::uint64_t allowance) {
  const Thread saved = thread();
  const std::uint64_t stepsBefore = steps;
  Paths paths;
  paths.push_back(std::make_unique<Path>(path));
  confinedTo = &visit;
  run(paths, steps + std::min(allowance, stepsPerThread));
  confinedTo = nullptr;
  thread() = saved;
  steps = stepsBefore;
}

void KernelWalk::end(Path &path, Ending ending, const Value & /*result*/) {
  thread().hasReturned |= path.hasReturned || ending == Ending::Error;
  path[Phase::slot].endStretch(0);
}

unsigned KernelWalk::mostActiveCalls(const Path & /*path*/,
                                     const ir::Function & /*function*/) const {
  return budget::recursion;
}

std::uint64_t KernelWalk::loopAllowance(bool hasMilestones) const {
  if (steps > 8 * stepsPerThread)
    return 0;
  return hasMilestones ? 3 * stepsPerThread : stepsPerThread;
}

void KernelWalk::repeating(const Path &path, LoopVisit &visit) {
  if (!isProbing())
    skippedRounds.noteFirstRound(path, visit);
}

void KernelWalk::summarised(const Path &before, const Path &now, const Path &widened,
                            const LoopVisit &visit) {
  if (isProbing())
    return;
  hasSkippedRounds = thread().hasSkippedRounds = true;
  runner().isUnsure |= loops.milestones != visit.milestonesAtEntry;
  audit.lower(Property::Both, Assurance::Sampled, now.testOf(visit),
              "only some rounds of this loop were walked");
  skippedRounds.tryOut(before, now, widened, visit);
}

void KernelWalk::leftInnerArray(const Path &path) {
  audit.lower(Property::Bounds, Assurance::Undecided, path.nextSite(),
              "an index here leaves its row or its member, and lands in a neighbouring one");
}

void KernelWalk::createdLocal(Path &path, ObjectId object) {
  const Object &local = world.objects[object];
  if (!local.isTemporary && path.instruction().a == ir::noOperand &&
      isArrayOfNumbers(world.program, local.element))
    path.memory.edit(object).seed.garbage = unset(local.site).garbage;
}

void KernelWalk::use(Path &path, const Value &value) {
  thread().hasTestedData |= value.marks != 0;
  if (value.marks != 0 && !value.isUnknown() && !value.isSymbolic())
    audit.lower(Property::Both, Assurance::Sampled, path.instruction().site, Audit::dataInSight);
}

void KernelWalk::testedKnown(Path &path, const Value &value, const ir::Instruction *comparison) {
  if (isProbing())
    return;
  if (comparison && !path.loops.empty())
    skippedRounds.noteTest(path, *comparison);
  if (!value.has(Value::Positional))
    return;
  const bool isOrdering = comparison && comparison->arithmetic >= ir::Arithmetic::Less;
  audit.turned(path, value.object || value.bits != 0, isOrdering && launched.hasWholeBlocks);
  if (comparison)
    testedPosition(path, *comparison);
}

void KernelWalk::testedPosition(const Path &path, const ir::Instruction &comparison) {
  const Value &a = read(path, comparison.a);
  const Value &b = read(path, comparison.b);
  if (!a.isInteger() || !b.isInteger())
    return;
  const ir::SiteId site = path.instruction().site;
  const bool isEquality = comparison.arithmetic < ir::Arithmetic::Less;
  landmarks.noteTest(path, thread(), boundedDifference(a.bits, b.bits), isEquality);
  const bool isFirst = a.has(Value::Positional);
  if (isFirst == b.has(Value::Positional))
    return;
  const bool includesBound =
      !isEquality && isFirst == (comparison.arithmetic == ir::Arithmetic::LessEqual);
  const std::int64_t bound =
      wrap((isFirst ? b.bits : a.bits) + std::uint64_t{includesBound}, ir::longScalar);
  emit(&Observer::testedIndex,
       IndexTest{site, &thread(), isFirst ? a.bits : b.bits, bound, isEquality});
}

void KernelWalk::settled(const Fact &fact, bool isInherited) {
  if (isInherited || fact.marks != 0 || (fact.flags & ~Value::Positional) != 0)
    audit.lower(
        Property::Both, Assurance::Sampled, fact.site,
        "only one way was walked here, since an earlier test of the same value seems to decide it");
}

void KernelWalk::willFork(Path &path, const Fact &fact, const Value &value) {
  memory.consume(fact.site, value, true);
  if (value.has(Value::Agreed))
    synchronisation.testedFlag(path, fact);
  if (value.has(Value::Agreed) && fact.reason == Fact::Reason::Loop)
    emit(&Observer::polled, path, fact);
}

void KernelWalk::forked(Path &path, Path &other, const LoopVisit *left) {
  path.edit(Phase::slot).fork(path, nullptr);
  other.edit(Phase::slot).fork(other, left);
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

void KernelWalk::copy(Path &path, const Value &to, const Value &from, ir::TypeId type) {
  if (!memory.copy(path, resolve(to), resolve(from), type))
    Machine::copy(path, to, from, type);
}

void KernelWalk::fill(Path &path, const Value &address, const Value &bytes, const Value &byte) {
  const Value at = resolve(address);
  if (memory.isOwn(at))
    storage.fill(path, at, bytes, byte);
  else if (bytes.isInteger() && bytes.bits > 0)
    memory.touch(path, Access::Kind::Store, at, bytes.bits, byte);
  else
    memory.handOn(path, at, Contents::toTheEnd, true);
}

void KernelWalk::launch(Invocation &call, const Value & /*kernel*/) {
  sawEverything = false;
  audit.lower(Property::Races, Assurance::Undecided, call.site,
              "what a kernel that is launched here does beside its parent is not followed");
}

void KernelWalk::loseSight(Invocation &call, std::string what) {
  sawEverything = false;
  thread().hasWaited = runner().isUnsure = true;
  log.unseenCode = call.site;
  audit.lower(Property::Both, Assurance::Undecided, call.site, std::move(what));
  synchronisation.meet(call, Meetings::Kind::Unseen, Team::grid());
}

void KernelWalk::callForEachThread(Invocation &call) {
  callUnknown(call);
  call.result = fresh(Value::Lost | Value::Blurred);
  if (call.call.slot != ir::noOperand)
    fill(call.path, call.slot, Value::integer(call.resultType().size), call.result);
}

void KernelWalk::callUnknown(Invocation &call) {
  const ir::Function &callee = call.function;
  bool isPure = callee.isLibrary && !call.arguments.empty();
  Value result = Value::unknown(callee.definition);
  const auto absorb = [&](const Value &part) {
    result = Value::unknown(mix(result.bits, part.identity())).from(result).from(part);
  };
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    const ir::Type &type = world.program.types[argument.type];
    const bool writes = argument.isWritable && !argument.isCopy;
    if (const ir::Function &callback = world.program.definitionOf(
            value.kind == Value::Kind::Function ? value.bits : type.callOperator);
        callback.hasBody()) {
      sawEverything = false;
      audit.lower(Property::Both, Assurance::Undecided, call.site,
                  "the function that is handed to this library call is not followed");
    }
    if (!argument.isIndirect && type.kind != ir::Type::Kind::Pointer &&
        type.kind != ir::Type::Kind::Array) {
      absorb(value);
    } else if (argument.isIndirect && !writes && !type.scalars.empty()) {
      for (const ir::Type::Field &field : type.scalars) {
        const Value part = load(call.path, advance(value, field.offset), field.scalar);
        absorb(part);
        if (field.scalar == ir::pointerScalar &&
            !type.library.starts_with("cooperative_groups::") && !memory.isOwn(resolve(part)))
          audit.lower(Property::Both, Assurance::Undecided, call.site, Audit::handedToLibrary);
      }
    } else {
      isPure = false;
      memory.handOn(call.path, resolve(value),
                    argument.isIndirect && type.size > 0 ? type.size : Contents::toTheEnd, writes);
    }
  }
  call.result = isPure ? result : fresh(Value::Lost | Value::Blurred);
  if (call.call.slot != ir::noOperand)
    fill(call.path, call.slot, Value::integer(call.resultType().size), call.result);

  if (callee.isLibrary)
    return;
  if (callee.hasBody())
    loseSight(call, "the recursion of '" + callee.name + "' was not followed to its end");
  else if (callee.name.empty())
    loseSight(call, "it is not known which function is called here");
  else
    loseSight(call, "the body of '" + callee.name + "' was not found");
}

} // namespace cuvet::engine
