// Stepping and scheduling of paths.
#include "checks/engine/walk/Machine.h"

#include "checks/engine/models/Invocation.h"
#include "checks/engine/path/Join.h"

#include <llvm/ADT/SetVector.h>

namespace cuvet::engine {
namespace {

using ir::Op;

/// Forking or merging a path costs about as much as this many plain instructions.
constexpr std::uint64_t forkSteps = 40;
constexpr std::size_t deepestCall = 64;

std::strong_ordering comparePositions(const Path &a, const Path &b) {
  for (const auto &[x, y] : llvm::zip(a.frames, b.frames)) {
    // Only a call through a pointer puts different functions at one depth.
    if (x.function != y.function)
      return x.function->definition <=> y.function->definition;
    if (x.pc != y.pc)
      return x.pc <=> y.pc;
  }
  return a.frames.size() <=> b.frames.size();
}

/// By name, since each unit has its own copy of a type. The bases of a library's class are not
/// known.
bool isKindOf(const ir::Program &program, const ir::Type &type, const ir::Type &base) {
  return type.name == base.name || !type.library.empty() ||
         llvm::any_of(type.parts, [&](const ir::Type::Part &part) {
           return part.name.empty() && isKindOf(program, program.types[part.type], base);
         });
}

/// Any other recursion is summarised after its first rounds, as a loop is.
bool alwaysCallsItself(const ir::Program &program, const ir::Function &function) {
  for (const ir::Instruction &instruction : function.code) {
    if (llvm::is_contained({ir::Op::Branch, ir::Op::Jump, ir::Op::Return}, instruction.op))
      return false;
    if (instruction.op == ir::Op::Call &&
        function.calls[instruction.index].kind == ir::Call::Kind::Direct &&
        &program.definitionOf(function.calls[instruction.index].function) == &function)
      return true;
  }
  return false;
}

bool isArrayOfNumbers(const ir::Program &program, ir::TypeId id) {
  const ir::Type &type = program.types[id];
  return type.kind == ir::Type::Kind::Array &&
         (program.types[type.element].kind == ir::Type::Kind::Scalar ||
          isArrayOfNumbers(program, type.element));
}

bool isEarliest(const Path &path, const Machine::Paths &others) {
  return llvm::all_of(others,
                      [&](const auto &other) { return comparePositions(path, *other) < 0; });
}

} // namespace

std::unique_ptr<Path> Machine::takePartner(const Path &path, Paths &paths) const {
  llvm::SmallVector<Paths::iterator> here;
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, path) == 0)
      here.push_back(other);
  // Paths that are not alike merge only when there are too many kinds of them.
  llvm::SmallVector<Paths::iterator> alike;
  llvm::SmallVector<const Path *> kinds{&path};
  for (const Paths::iterator other : here) {
    const auto isLike = [&](const Path *kind) { return areAlike(*kind, **other, world.objects); };
    if (mostPaths == 1 || isLike(&path))
      alike.push_back(other);
    else if (here.size() >= mostPaths && llvm::none_of(llvm::drop_begin(kinds), isLike))
      kinds.push_back(other->get());
  }
  const auto &candidates = alike.empty() && kinds.size() > mostPaths ? here : alike;
  if (candidates.empty())
    return nullptr;
  // The one that parted from it last has the facts that cancel.
  const auto best = std::ranges::max(llvm::reverse(candidates), {}, [&](Paths::iterator other) {
    return std::ranges::mismatch(path.facts, (*other)->facts, {}, &Fact::condition,
                                 &Fact::condition)
        .in1;
  });
  std::unique_ptr<Path> partner = std::move(*best);
  paths.erase(best);
  return partner;
}

std::unique_ptr<Path> Machine::takeEarliest(Paths &paths) {
  // Of equals, the newest: its facts share the most with those of the one before it.
  auto earliest = paths.begin();
  for (auto other = paths.begin(); other != paths.end(); ++other)
    if (comparePositions(**other, **earliest) <= 0)
      earliest = other;
  std::unique_ptr<Path> path = std::move(*earliest);
  paths.erase(earliest);
  path->leftLoop = 0;
  steps += 2 * paths.size();

  while (const std::unique_ptr<Path> partner = takePartner(*path, paths)) {
    merge(*path, *partner, world.objects, calculator);
    steps += forkSteps + (2 * path->memory.objects.size()) + (path->registers.size() / 2);
  }
  return path;
}

Machine::Stop Machine::run(Paths &paths, std::uint64_t limit) {
  while (!paths.empty()) {
    if (steps > limit)
      return Stop::OutOfSteps;
    std::unique_ptr<Path> path = takeEarliest(paths);
    const Flow flow = advancePath(*path, paths, limit);
    if (flow != Flow::End)
      paths.push_back(std::move(path));
    if (flow == Flow::Suspend)
      return Stop::Suspended;
  }
  return Stop::Finished;
}

Machine::Flow Machine::advancePath(Path &path, Paths &paths, std::uint64_t limit) {
  for (;;) {
    Frame &frame = path.frame();
    const ir::Instruction &in = frame.function->code[frame.pc];
    Value *registers = &path.registers[frame.base];
    const auto get = [&](ir::Operand operand) -> const Value & {
      return operand < 0 ? world.constants[~operand] : registers[operand];
    };
    Flow flow = Flow::Continue;
    bool moved = true;
    ++steps;
    switch (in.op) {
    case Op::Jump:
      path.hasReturned |= in.number != 0 && path.frames.size() == 1;
      frame.pc = in.target;
      break;
    case Op::Branch:
      branch(path, paths, in);
      break;
    case Op::RepeatLoop:
      flow = repeatLoop(path, in);
      break;
    case Op::Call:
      flow = call(path, paths, in);
      break;
    case Op::Return:
      flow = leave(path);
      break;
    default:
      moved = false;
    }
    if (moved) {
      if (flow != Flow::Continue)
        return flow;
      if (probed && !isInside(path, *probed))
        return Flow::End;
      if (steps > limit || !isEarliest(path, paths))
        return Flow::Yield;
      continue;
    }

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
      registers[in.result] = advance(get(in.a), calculator.times(get(in.b), in.number));
      break;
    case Op::Local:
      registers[in.result] = createLocal(path, in);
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
      enterLoop(path, in.index);
      break;
    default:
      registers[in.result] = fresh(Value::Lost | Value::Blurred);
    }
    ++frame.pc;
    if (!paths.empty() && path.instruction().isJoin && !isEarliest(path, paths))
      return Flow::Yield;
  }
}

void Machine::branch(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const Value value = read(path, instruction.a);
  if (value.marks != 0)
    use(path, value);
  const auto take = [&](bool holds) {
    path.frame().pc = holds ? instruction.target : instruction.otherwise;
  };
  if (value.object || (!value.isUnknown() && !value.isSymbolic())) {
    if (instruction.index != 0)
      predictRounds(path, instruction);
    if (value.has(Value::Positional))
      testedPosition(path, instruction);
    take(value.object || value.bits != 0);
    return;
  }

  Fact fact{.condition = calculator.conditionOf(value),
            .reason = instruction.index != 0 ? Fact::Reason::Loop : Fact::Reason::Branch,
            .flags = value.flags,
            .marks = value.marks,
            .site = instruction.site};
  steps += path.facts.size() / 2;
  for (const llvm::ArrayRef<Fact> known : {llvm::ArrayRef<Fact>(path.facts), inheritedFacts})
    if (const auto holds = decide(fact.condition, known)) {
      take(*holds);
      return;
    }
  testedUnknown(fact, value);
  steps += forkSteps + (path.memory.objects.size() / 4);
  if (instruction.index != 0) {
    forkAtLoopTest(path, paths, instruction, fact);
    return;
  }
  Path &other = *paths.emplace_back(std::make_unique<Path>(path));
  path.facts.push_back(fact);
  take(true);
  fact.condition = calculator.terms.negate(fact.condition);
  other.facts.push_back(fact);
  other.frame().pc = instruction.otherwise;
}

Value Machine::createLocal(Path &path, const ir::Instruction &instruction) {
  const ir::Variable &variable = world.program.variables[instruction.index];
  Frame &frame = path.frame();
  const ObjectId object = world.objects.keyed(mix(frame.context, instruction.index, 2),
                                              {.space = localSpace,
                                               .isTemporary = variable.name.empty(),
                                               .stride = world.program.types[variable.type].size,
                                               .element = variable.type,
                                               .variable = instruction.index,
                                               .site = variable.site});
  if (!llvm::is_contained(frame.locals, object))
    frame.locals.push_back(object);
  // The front end drops the initialiser of an array whose length varies.
  const bool isUnwritten = instruction.a == ir::noOperand && !variable.name.empty();
  const unsigned onHost = isUnwritten ? Value::Unwritten : 0;
  auto contents = std::make_shared<Contents>(
      Value::unknown(mix(object, 3), localSpace == Space::Thread ? Value::Lost : onHost));
  if (isUnwritten && localSpace == Space::Thread && isArrayOfNumbers(world.program, variable.type))
    contents->seed.garbage = unset(variable.site).garbage;
  contents->count = instruction.a == ir::noOperand ? Value::integer(1) : read(path, instruction.a);
  path.memory.objects[object] = std::move(contents);
  return Value::pointer(object);
}

bool Machine::shouldEnter(const Path &path, const ir::Function &function) const {
  const auto active =
      llvm::count_if(path.frames, [&](const Frame &frame) { return frame.function == &function; });
  // A plain call through a pointer to a kernel does not run it.
  return !function.isKernel && path.frames.size() < deepestCall &&
         active < mostActiveCalls(function);
}

void Machine::enter(Path &path, const ir::Function &function, const Value &slot,
                    llvm::ArrayRef<Value> arguments) {
  const std::uint64_t context =
      path.frames.empty() ? function.definition
                          : mix(path.frame().context, path.frame().pc, function.definition);
  const auto base = static_cast<std::uint32_t>(path.registers.size());
  path.frames.push_back({.function = &function,
                         .base = base,
                         .context = context,
                         .factsAtEntry = static_cast<std::uint32_t>(path.facts.size())});
  path.registers.resize(base + function.registers);
  path.registers[base + ir::resultRegister] = slot;
  for (std::size_t index = 0; index < function.parameters.size(); ++index)
    path.registers[base + ir::firstParameter + index] =
        index < arguments.size() ? arguments[index] : fresh(Value::Lost);
  world.entered.insert(&function);
}

ir::FunctionId Machine::calleeOf(Path &path, const ir::Call &call,
                                 llvm::SmallVectorImpl<Value> &values) {
  const ir::Program &program = world.program;
  if (call.kind == ir::Call::Kind::Direct)
    return call.function;
  if (call.kind == ir::Call::Kind::Virtual) {
    // A polymorphic object starts with the number of its class.
    const Value type = load(path, values.front(), ir::longScalar);
    const ir::Function &declared = program.functions[call.function];
    if (!type.isInteger() || static_cast<std::size_t>(type.bits) >= program.types.size())
      return declared.isLibrary ? call.function : 0;
    const auto &overriders = program.types[type.bits].overriders;
    const auto found = overriders.find(declared.signature);
    return found == overriders.end() ? 0 : found->second;
  }
  const Value &callee = read(path, call.callee);
  if (callee.kind != Value::Kind::Function)
    return 0;
  // A lambda that became a function pointer has no closure.
  if (program.functions[callee.bits].isLambda)
    values.insert(values.begin(), Value::integer(0));
  return callee.bits;
}

/// The class of the object is not known, so it may be any that has the method.
bool Machine::callEachOverrider(Path &path, Paths &paths, const ir::Call &call, const Value &slot,
                                llvm::ArrayRef<Value> values) {
  llvm::SmallSetVector<const ir::Function *, 4> candidates;
  const ir::Function &declared = world.program.functions[call.function];
  for (const ir::Type &type : world.program.types)
    if (const auto found = type.overriders.find(declared.signature);
        found != type.overriders.end() &&
        isKindOf(world.program, type, world.program.types[declared.owner]))
      if (const ir::Function &overrider = world.program.definitionOf(found->second);
          overrider.hasBody() && shouldEnter(path, overrider))
        candidates.insert(&overrider);
  // Every class has a destructor, so that signature says nothing.
  if (candidates.empty() || candidates.size() > mostPaths || declared.signature == "~")
    return false;
  const Term *choice = calculator.termOf(Value::unknown(mix(values.front().identity(), 16)));
  for (const auto [index, overrider] : llvm::enumerate(candidates)) {
    Path &taker =
        index + 1 == candidates.size() ? path : *paths.emplace_back(std::make_unique<Path>(path));
    const auto number = static_cast<std::int64_t>(index);
    if (candidates.size() > 1)
      taker.facts.push_back({.condition = calculator.terms.within(choice, {number, number})});
    enter(taker, *overrider, slot, values);
  }
  return true;
}

Machine::Flow Machine::call(Path &path, Paths &paths, const ir::Instruction &instruction) {
  const ir::Call &call = path.frame().function->calls[instruction.index];
  if (localSpace == Space::Stack)
    world.called.insert(&call);
  llvm::SmallVector<Value, 8> values;
  for (const ir::Argument &argument : call.arguments)
    values.push_back(read(path, argument.value));
  const Value slot = call.slot == ir::noOperand ? Value::integer(0) : read(path, call.slot);
  const bool isLaunch = call.kind == ir::Call::Kind::Launch;
  const ir::Function &callee =
      world.program.definitionOf(isLaunch ? 0 : calleeOf(path, call, values));
  if (callee.hasBody() && shouldEnter(path, callee)) {
    enter(path, callee, slot, values);
    return Flow::Continue;
  }
  if (callee.hasBody() && !callee.isKernel && path.frames.size() >= deepestCall)
    world.noteGap(instruction.site, join("calls nest deeper than the limit of ", deepestCall));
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
      enter(path, *next->function, slot, next->arguments);
      path.frame().discardsResult = !next->givesResult;
      return Flow::Continue;
    }
  }
  ++path.frame().pc;
  return invocation.waits ? Flow::Suspend : Flow::Continue;
}

Machine::Flow Machine::leave(Path &path) {
  const Value result = read(path, ir::resultRegister);
  if (path.frames.size() == 1) {
    end(path, Ending::Normal, result);
    return Flow::End;
  }
  const Frame frame = path.popFrame();
  if (const ir::Operand to = path.instruction().result;
      to != ir::noOperand && !frame.discardsResult)
    path.registers[path.frame().base + to] = result;
  ++path.frame().pc;
  return Flow::Continue;
}

} // namespace cuvet::engine
