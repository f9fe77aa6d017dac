#include "checks/engine/interp/Machine.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/interp/Calls.h"
#include "checks/engine/models/Invocation.h"
#include "checks/ir/Link.h"

namespace cuvet::engine {
namespace {

using ir::Op;

/// The comparison whose result a branch tests, if it comes just before it.
const ir::Instruction *comparisonBefore(const Path &path, const ir::Instruction &branch) {
  if (path.frame().pc == 0)
    return nullptr;
  const ir::Instruction &previous = path.frame().function->code[path.frame().pc - 1];
  return previous.op == Op::Compute && previous.result == branch.a &&
                 ir::isComparison(previous.arithmetic)
             ? &previous
             : nullptr;
}

} // namespace

Machine::Stop Machine::run(Paths &paths, std::uint64_t limit) {
  while (!paths.empty()) {
    if (steps > limit)
      return Stop::OutOfSteps;
    std::unique_ptr<Path> path = scheduler.takeEarliest(paths);
    const Flow flow = advancePath(*path, paths, limit);
    // Paths that are not alike go side by side, so the last of them to come suspends them all.
    const bool suspends = flow == Flow::Suspend && llvm::all_of(paths, [&](const auto &other) {
                            return comparePositions(*path, *other) <= 0;
                          });
    if (flow != Flow::End)
      paths.push_back(std::move(path));
    if (suspends)
      return Stop::Suspended;
  }
  return Stop::Finished;
}

Machine::Flow Machine::advancePath(Path &path, Paths &paths, std::uint64_t limit) {
  for (;;) {
    const ir::Instruction &in = path.instruction();
    if (world.trace) [[unlikely]]
      world.trace->stepped(path);
    Flow flow = Flow::Continue;
    ++steps;
    if (followsLoopsItself && divert(path, paths)) [[unlikely]]
      return Flow::End;
    switch (in.op) {
    case Op::Jump:
      path.hasReturned |= in.number != 0 && path.frames.size() == 1;
      path.frame().pc = in.target;
      break;
    case Op::Branch:
      branch(path, paths, in);
      break;
    case Op::RepeatLoop:
      flow = loops.repeat(path, in) ? Flow::Continue : Flow::End;
      break;
    case Op::Call:
      flow = call(path, paths, in);
      break;
    case Op::Return:
      if (path.frames.size() == 1) {
        end(path, Ending::Normal, read(path, ir::resultRegister));
        return Flow::End;
      }
      willReturn(path);
      leaveFunction(path);
      break;
    default:
      execute(path, in);
      ++path.frame().pc;
      if (!paths.empty() && path.instruction().isJoin && !isEarliest(path, paths))
        return Flow::Yield;
      continue;
    }
    if (flow != Flow::Continue)
      return flow;
    if (confinedTo && !path.isInside(*confinedTo))
      return Flow::End;
    if (steps > limit || !isEarliest(path, paths))
      return Flow::Yield;
  }
}

inline void Machine::execute(Path &path, const ir::Instruction &in) {
  Value *registers = &path.registers[path.frame().base];
  const auto get = [&](ir::Operand operand) -> const Value & {
    return operand < 0 ? world.constants[~operand] : registers[operand];
  };
  switch (in.op) {
  case Op::Move:
    registers[in.result] = get(in.a);
    break;
  case Op::Compute:
    registers[in.result] = calculator.compute(in.arithmetic, in.scalar, get(in.a), get(in.b));
    break;
  case Op::Convert:
    registers[in.result] = calculator.convert(get(in.a), in.source, in.scalar);
    break;
  case Op::Offset:
    if (in.index != 0 && get(in.b).isInteger() &&
        static_cast<std::uint64_t>(get(in.b).bits) >= in.index)
      leftInnerArray(path);
    registers[in.result] = advance(get(in.a), calculator.times(get(in.b), in.number));
    break;
  case Op::Local:
    registers[in.result] = storage.createLocal(
        path, in.index, in.a == ir::noOperand ? std::nullopt : std::optional(get(in.a)));
    createdLocal(path, registers[in.result].object);
    break;
  case Op::Global:
    registers[in.result] = addressOf(path, in.index);
    break;
  case Op::Builtin:
    registers[in.result] = builtin(static_cast<ir::Builtin>(in.index), in.number);
    break;
  case Op::Load:
    willAccess(path, get(in.a), in.scalar.bytes, false);
    registers[in.result] = load(path, get(in.a), in.scalar);
    break;
  case Op::Store:
    willAccess(path, get(in.a), in.scalar.bytes, true);
    store(path, get(in.a), in.scalar, get(in.b));
    break;
  case Op::Copy:
    willAccess(path, get(in.b), world.program.types[in.index].size, false);
    willAccess(path, get(in.a), world.program.types[in.index].size, true);
    copy(path, get(in.a), get(in.b), in.index);
    break;
  case Op::Zero:
    fill(path, get(in.a), Value::integer(in.number), Value::integer(0));
    break;
  case Op::Unset:
    registers[in.result] = unset(in.site);
    break;
  case Op::EnterLoop:
    loops.enter(path, in.index);
    break;
  default:
    registers[in.result] = fresh(Value::Lost | Value::Blurred);
  }
}

void Machine::copy(Path &path, const Value &to, const Value &from, ir::TypeId type) {
  const ir::Type &copied = world.program.types[type];
  if ((Storage::isPlaced(resolve(to)) && Storage::isPlaced(resolve(from))) ||
      copied.scalars.empty()) {
    storage.copyBytes(path, to, from, Value::integer(copied.size));
    return;
  }
  for (const ir::Type::Field &field : copied.scalars)
    store(path, advance(to, field.offset), field.scalar,
          load(path, advance(from, field.offset), field.scalar));
}

void Machine::branch(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const Value value = read(path, instruction.a);
  const bool isLoopTest = instruction.index != 0 && !followsLoopsItself;
  if (value.marks != 0)
    use(path, value);
  const auto take = [&](bool holds) {
    path.frame().pc = holds ? instruction.target : instruction.otherwise;
  };
  if (value.object || (!value.isUnknown() && !value.isSymbolic())) {
    const ir::Instruction *comparison = comparisonBefore(path, instruction);
    if (isLoopTest && comparison)
      loops.predictRounds(path, instruction.index, read(path, comparison->a),
                          read(path, comparison->b));
    testedKnown(path, value, comparison);
    take(value.object || value.bits != 0);
    return;
  }

  Fact fact{.condition = calculator.conditionOf(value),
            .reason = instruction.index != 0 ? Fact::Reason::Loop : Fact::Reason::Branch,
            .flags = value.flags,
            .marks = value.marks,
            .site = instruction.site};
  steps += path.facts.size() / 2;
  for (const bool isInherited : {false, true})
    if (const auto holds =
            decide(fact.condition, isInherited ? inheritedFacts : llvm::ArrayRef(path.facts))) {
      settled(fact, isInherited);
      take(*holds);
      return;
    }
  willFork(path, fact, value);
  steps += forkSteps + (path.memory.objects.size() / 4);
  if (isLoopTest) {
    Path &other = loops.forkAtTest(path, paths, instruction, fact);
    forked(path, other, &loops.visitOf(path, instruction.index));
    return;
  }
  Path &other = *paths.emplace_back(std::make_unique<Path>(path));
  path.facts.push_back(fact);
  take(true);
  fact.condition = calculator.terms.negate(fact.condition);
  other.facts.push_back(fact);
  other.frame().pc = instruction.otherwise;
  forked(path, other, nullptr);
}

bool Machine::shouldEnter(const Path &path, const ir::Function &function) const {
  // A plain call through a pointer to a kernel does not run it.
  return !function.isKernel && path.frames.size() < budget::callDepth &&
         activeCalls(path, function) < mostActiveCalls(path, function);
}

ir::FunctionId Machine::calleeOf(Path &path, const ir::Call &call,
                                 llvm::SmallVectorImpl<Value> &values) {
  if (call.kind == ir::Call::Kind::Direct)
    return call.function;
  if (call.kind == ir::Call::Kind::Virtual) {
    Value type = load(path, values.front(), ir::longScalar);
    use(path, type);
    // A variable is of its declared class, whatever is known of its contents.
    if (const Object &object = world.objects[values.front().object];
        !type.isInteger() && object.variable &&
        !world.program.types[object.element].overriders.empty() &&
        values.front().offset().sameAs(Value::integer(0)))
      type = Value::integer(object.element);
    return overriderFor(world.program, call, type);
  }
  const Value &callee = read(path, call.callee);
  if (callee.kind != Value::Kind::Function)
    return 0;
  use(path, callee);
  // A lambda that became a function pointer has no closure.
  if (world.program.functions[callee.bits].isLambda)
    values.insert(values.begin(), Value::integer(0));
  return callee.bits;
}

/// The class of the object is not known, so it may be any that has the method.
bool Machine::callEachOverrider(Path &path, Paths &paths, const ir::Call &call, const Value &slot,
                                llvm::ArrayRef<Value> values) {
  llvm::SmallSetVector<const ir::Function *, 4> candidates;
  for (const ir::FunctionId id : ir::overridersOf(world.program, call))
    if (const ir::Function &overrider = world.program.functions[id];
        overrider.hasBody() && shouldEnter(path, overrider))
      candidates.insert(&overrider);
  if (candidates.empty() || candidates.size() > scheduler.mostPaths)
    return false;
  const Term *choice = calculator.termOf(Value::unknown(mix(values.front().identity(), 16)));
  for (const auto [index, overrider] : llvm::enumerate(candidates)) {
    Path &taker =
        index + 1 == candidates.size() ? path : *paths.emplace_back(std::make_unique<Path>(path));
    const auto number = static_cast<std::int64_t>(index);
    if (candidates.size() > 1)
      taker.facts.push_back({.condition = calculator.terms.within(choice, {number, number})});
    enterFunction(world, taker, *overrider, slot, values);
  }
  return true;
}

Machine::Flow Machine::call(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const ir::Call &call = path.frame().function->calls[instruction.index];
  willCall(path, call);
  llvm::SmallVector<Value, 8> values;
  for (const ir::Argument &argument : call.arguments)
    values.push_back(read(path, argument.value));
  const Value slot = call.slot == ir::noOperand ? Value::integer(0) : read(path, call.slot);
  const bool isLaunch = call.kind == ir::Call::Kind::Launch;
  const ir::Function &callee =
      world.program.definitionOf(isLaunch ? 0 : calleeOf(path, call, values));
  if (callee.hasBody() && shouldEnter(path, callee)) {
    enterFunction(world, path, callee, slot, values);
    return Flow::Continue;
  }
  if (callee.hasBody() && !callee.isKernel && path.frames.size() >= budget::callDepth)
    world.noteGap(instruction.site,
                  join("calls nest deeper than the limit of ", budget::callDepth));
  else if (callee.hasBody() && alwaysCallsItself(world.program, callee))
    world.noteGap(callee.site, "'" + callee.name + "' calls itself without end");

  if (call.kind == ir::Call::Kind::Virtual && callee.definition == 0 &&
      callEachOverrider(path, paths, call, slot, values))
    return Flow::Continue;

  Invocation invocation{.machine = *this,
                        .path = path,
                        .call = call,
                        .function = callee,
                        .site = instruction.site,
                        .arguments = llvm::ArrayRef(values).take_back(call.arguments.size()),
                        .slot = slot};
  if (isLaunch)
    launch(invocation, read(path, call.callee));
  else if ((!callee.isLibrary && !callee.role) || !callModel(invocation))
    callUnknown(invocation);
  if (callee.neverReturns && !invocation.ending)
    invocation.ending = Ending::Error;
  if (invocation.ending) {
    end(path, *invocation.ending, invocation.result);
    return Flow::End;
  }
  if (instruction.result != ir::noOperand)
    path.registers[path.frame().base + instruction.result] = invocation.result;
  if (const auto &next = invocation.continuation) {
    if (shouldEnter(path, *next->function)) {
      enterFunction(world, path, *next->function, slot, next->arguments);
      path.frame().discardsResult = !next->givesResult;
      return Flow::Continue;
    }
    world.unfollowed.insert(next->function);
  }
  ++path.frame().pc;
  return invocation.waits ? Flow::Suspend : Flow::Continue;
}

} // namespace cuvet::engine
