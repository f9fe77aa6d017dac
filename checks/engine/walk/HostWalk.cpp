#include "checks/engine/walk/HostWalk.h"

#include "checks/engine/models/Invocation.h"

#include "checks/ir/Link.h"

namespace cuvet::engine {
namespace {

using Storage = ir::Variable::Storage;

/// Past the first figure a walk passes over code that makes no CUDA call; at the second it stops.
constexpr std::uint64_t unhurriedSteps = 1'500'000;
constexpr std::uint64_t mostSteps = 12'000'000;
/// A call that makes no CUDA call and outlasts a whole slice is given up.
constexpr std::uint64_t sliceSteps = 150'000;
constexpr std::uint64_t initialiserSteps = 200'000;
constexpr std::size_t mostHostPaths = 6;
constexpr unsigned deepestCudaRecursion = 12;

} // namespace

HostWalk::HostWalk(World &world) : Machine(world, world.calculator, Space::Stack), launcher(*this) {
  mostPaths = mostHostPaths;
  replacesNew = llvm::any_of(world.program.functions, [](const ir::Function &function) {
    return function.name == "operator new" && function.hasBody();
  });
}

Memory HostWalk::initialMemory(bool fromMain) {
  Memory memory;
  std::vector<ir::VariableId> toInitialise;
  for (const auto &[id, variable] : llvm::enumerate(world.program.variables)) {
    if (variable.storage == Storage::Automatic || variable.storage == Storage::Literal ||
        variable.storage >= Storage::Shared || variable.definition != id)
      continue;
    Contents &contents = memory.edit(world.objectOf(id));
    contents.count = Value::integer(1);
    // Before any other root, anything may have been stored in a variable.
    if (!variable.isDefined || (!fromMain && !variable.isConst))
      continue;
    contents.write({0, world.program.types[variable.type].size, 0, Value::integer(0)});
    if (variable.initialiser)
      toInitialise.push_back(id);
  }
  initialised = &memory;
  for (const ir::VariableId id : toInitialise) {
    const ObjectId object = world.objectOf(id);
    Paths paths;
    Path &path = *paths.emplace_back(std::make_unique<Path>());
    path.memory = memory;
    // This stays if the initialiser does not come to an end.
    memory.edit(object).forget(fresh(Value::Lost));
    enter(path, world.program.functions[world.program.variables[id].initialiser],
          Value::pointer(object), {});
    run(paths, steps + initialiserSteps);
  }
  initialised = nullptr;
  return memory;
}

void HostWalk::walk(const Root &start) {
  root = &start;
  stepsAtRoot = steps;
  const ir::Function &function = *start.function;
  world.emit(&Observer::rootBegan, start);
  if (!function.isMain() && !constantsOnly)
    constantsOnly = initialMemory(false);

  Paths paths;
  Path &path = *paths.emplace_back(std::make_unique<Path>());
  path.memory = function.isMain() ? initialMemory(true) : *constantsOnly;
  llvm::SmallVector<Value> arguments;
  for (std::size_t index = 0; index < function.parameters.size(); ++index)
    arguments.push_back(function.isMain() && index == 0 ? Value::of(argumentCount()) : fresh());
  enter(path, function, fresh(), arguments);
  for (std::uint64_t busyIn = 0; !paths.empty() && steps < stepsAtRoot + mostSteps;) {
    mostPaths = isHurried() ? 2 : mostHostPaths;
    run(paths, steps + sliceSteps);
    busyIn = abandonCostlyCall(paths, busyIn);
  }
  const bool complete = paths.empty();
  if (!complete)
    world.noteGap(function.site, "'" + function.name + "' has too many paths to follow to its end");
  world.emit(&Observer::rootEnded, complete);
}

std::uint64_t HostWalk::abandonCostlyCall(Paths &paths, std::uint64_t busyIn) {
  std::uint64_t stillBusyIn = 0;
  for (const std::unique_ptr<Path> &path : paths) {
    std::size_t depth = path->frames.size();
    while (depth > 1 && (path->frames[depth - 1].function->traits & ir::CallsCuda) == 0)
      --depth;
    if (depth == path->frames.size())
      continue;
    const Frame outermost = path->frames[depth];
    stillBusyIn = outermost.context;
    if (outermost.context != busyIn)
      continue;
    // The call is made again, this time as one whose body is out of sight.
    tooCostly.insert(outermost.function);
    while (path->frames.size() > depth)
      path->popFrame();
    path->facts.truncate(std::min<std::size_t>(path->facts.size(), outermost.factsAtEntry));
  }
  return stillBusyIn;
}

bool HostWalk::isHurried() const {
  return steps - stepsAtRoot > unhurriedSteps || steps > 4 * unhurriedSteps;
}

std::uint64_t HostWalk::loopAllowance(bool hasMilestones) const {
  if (isHurried())
    return 0;
  return hasMilestones ? 40'000 : 80'000;
}

unsigned HostWalk::mostActiveCalls(const ir::Function &function) const {
  if ((function.traits & ir::CallsCuda) != 0)
    return isHurried() ? 2 : deepestCudaRecursion;
  return tooCostly.contains(&function) || (isHurried() && function.loops.size() > 1) ? 0 : 2;
}

void HostWalk::end(Path &path, Ending ending, const Value &result) {
  if (initialised) {
    if (ending == Ending::Normal)
      *initialised = path.memory;
    return;
  }
  use(path, result);
  const bool isExitStatus = root->function->isMain() || path.instruction().op != ir::Op::Return;
  if (ending == Ending::Normal && isExitStatus && !result.object) {
    // Paths that return different statuses have merged; this one is normal if it can return zero.
    const Term *succeeds = calculator.terms.negate(calculator.conditionOf(result));
    if (decide(succeeds, path.facts) == false)
      ending = Ending::Error;
    else if (!succeeds->isConstant())
      path.facts.push_back({.condition = succeeds, .reason = Fact::Reason::Merge});
  }
  // Which of its results another function means as a failure is not known.
  path.areDebtsDoubtful |= !isExitStatus && result.isInteger();
  world.emit(&Observer::pathEnded, path, ending);
}

Value HostWalk::addressOf(Path &path, ir::VariableId variable) {
  const ObjectId object = world.objectOf(variable);
  const ir::Variable &declared = world.program.variables[variable];
  if (declared.storage == Storage::Literal && !path.memory.find(object)) {
    Contents &contents = path.memory.edit(object);
    contents.count = Value::integer(1);
    for (const auto &[offset, character] : llvm::enumerate(declared.characters))
      contents.write({static_cast<std::int64_t>(offset), 1, 1, Value::integer(character)});
  }
  return Value::pointer(object);
}

void HostWalk::store(Path &path, const Value &address, ir::Scalar type, const Value &value) {
  // A status that outlives the walk has been handed to whoever comes next, and one that is
  // collected with others may be looked at in ways that the walk cannot follow.
  if (value.marks != 0) {
    const Object &object = world.objects[resolve(address).object];
    const bool isVariable =
        object.variable && world.program.types[object.element].kind != ir::Type::Kind::Array;
    if (!isVariable || (object.space != Space::Stack && !root->function->isMain()))
      use(path, value);
  }
  Machine::store(path, address, type, value);
}

void HostWalk::use(Path &path, const Value &value) {
  if (value.marks != 0)
    world.emit(&Observer::statusUsed, path, value.marks);
}

Value HostWalk::allocate(Path &path, const Object &object, const std::optional<Value> &count) {
  const ObjectId id = world.objects.add(object);
  path.memory.edit(id).count = count;
  return Value::pointer(id);
}

Value HostWalk::input(ir::SiteId site, Interval range) {
  return Value::of(calculator.terms.atom(world.freshIdentity(), Term::Input, range, site));
}

const Term *HostWalk::argumentCount() {
  return calculator.terms.atom(mix(0, 7), Term::ArgumentCount, {.low = 1});
}

Value HostWalk::success(const Invocation &call, bool isAboutLaunches) {
  // Each kind has half of the marks. Two calls that share one can only hide a finding.
  auto &numbers = statusNumbers[isAboutLaunches ? 0 : 1];
  const std::uint32_t number = numbers.try_emplace(call.site, numbers.size()).first->second % 16;
  Value status = Value::integer(0);
  status.marks = 1U << (number + (isAboutLaunches ? 0 : 16));
  return status;
}

bool HostWalk::callModel(Invocation &call) {
  if ((call.function.traits & ir::CallsCuda) != 0)
    ++milestones;
  return models.run(call);
}

void HostWalk::launch(Invocation &call, const Value &kernel) {
  ++milestones;
  launcher.launchWithChevrons(call, kernel);
}

void HostWalk::forgetThrough(Path &path, const ir::Parameter &argument, const Value &value,
                             bool isLibrary) {
  const ir::Type &type = world.program.types[argument.type];
  const bool isPointer = type.kind == ir::Type::Kind::Pointer && !argument.isIndirect;
  const Value at = isPointer || argument.isIndirect ? resolve(value) : value;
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
  if (const Contents *contents = path.memory.find(at.object)) {
    const bool isPlaced = at.kind == Value::Kind::Integer;
    steps += contents->cells.size() / 16;
    for (const Contents::Cell &cell : contents->cells) {
      if (isPlaced && (cell.offset < at.bits || cell.offset - at.bits >= bytes))
        continue;
      use(path, cell.value);
      if (cell.value.object && (argument.isWritable || argument.isCopy || !isLibrary))
        beyond.push_back(cell.value.object);
    }
  }
  for (const ObjectId object : beyond) {
    if (world.objects[object].isConst)
      continue;
    // A library's iterator reaches its elements; any other pointer is unlikely to be re-aimed.
    if (argument.isCopy && !type.library.empty())
      path.memory.edit(object).forget(fresh());
    else
      path.memory.edit(object).forgetNumbers(fresh());
  }
  if (argument.isWritable && !argument.isCopy)
    fill(path, at, bytes == Contents::toTheEnd ? fresh() : Value::integer(bytes), fresh());
}

void HostWalk::forgetStatics(Path &path, const ir::Function &callee) {
  const auto [entry, isNew] = staticsOf.try_emplace(&callee);
  if (isNew)
    entry->second = ir::staticsWithinReach(world.program, callee);
  for (const ir::VariableId variable : entry->second)
    path.memory.edit(world.objectOf(variable)).forgetNumbers(fresh(Value::Lost));
}

void HostWalk::handOn(Invocation &call, std::size_t index) {
  use(call.path, call[index]);
  ir::Parameter readOnly = call.argument(index);
  readOnly.isWritable = readOnly.isCopy = false;
  forgetThrough(call.path, readOnly, call[index], true);
}

std::optional<Value> HostWalk::resultOfPureCall(const Invocation &call) {
  constexpr std::size_t mostCells = 64;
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
    if (pending.size() > mostCells)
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

void HostWalk::callUnknown(Invocation &call) {
  const ir::Function &callee = call.function;
  Path &path = call.path;
  bool runsUnseenCode =
      !callee.isLibrary && (!callee.hasBody() || (callee.traits & ir::FetchesStatus) != 0);
  for (const auto &[argument, value] : llvm::zip(call.call.arguments, call.arguments)) {
    use(path, value);
    forgetThrough(path, argument, value, callee.isLibrary);
    // A library may call what it is handed.
    const ir::FunctionId callback = value.kind == Value::Kind::Function
                                        ? value.bits
                                        : world.program.types[argument.type].callOperator;
    runsUnseenCode |= (world.program.definitionOf(callback).traits & ir::FetchesStatus) != 0;
  }
  if (runsUnseenCode)
    world.emit(&Observer::calledUnseen, path, callee);
  if (!callee.isLibrary)
    forgetStatics(path, callee);

  const ir::Type &result = world.program.types[call.call.type];
  if (call.call.slot != ir::noOperand)
    fill(path, call.slot, Value::integer(result.size), fresh());
  // Libraries report success as zero.
  const llvm::StringRef name = result.name;
  const bool isStatus = name == "cudaError" || name == "CUresult" || name == "cudaError_enum" ||
                        name.ends_with("Status_t") || name.ends_with("Status") ||
                        name.ends_with("Result_t") || name.ends_with("Result");
  if (callee.isLibrary && isStatus && result.kind == ir::Type::Kind::Scalar)
    call.result = success(call);
  else
    call.result = resultOfPureCall(call).value_or(fresh(callee.hasBody() ? Value::Lost : 0));
}

} // namespace cuvet::engine
