#include "checks/engine/host/HostWalk.h"

#include "checks/engine/models/Invocation.h"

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

bool hasDestructor(const ir::Program &program, ir::TypeId id) {
  const ir::Type &type = program.types[id];
  return type.destructor != 0 ||
         ((type.kind == ir::Type::Kind::Array || type.library == "std::array") &&
          hasDestructor(program, type.element));
}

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

bool HostWalk::walk(const Root &start) {
  hasEndedNormally = false;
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
    arguments.push_back(function.isMain() && index == 0 ? Value::of(world.argumentCount) : fresh());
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
  return hasEndedNormally || !complete;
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
  handOver(path, result);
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
  hasEndedNormally |= ending == Ending::Normal;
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
  Value address = Value::pointer(object);
  // A variable without a definition may be one whose declaration was guessed.
  if (const ir::Variable &defined = world.program.variables[declared.definition];
      (defined.storage == Storage::Device || defined.storage == Storage::Constant) &&
      defined.isDefined && !initialised)
    address.flags |= Value::Shadow;
  return address;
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
  const Object &target = world.objects[resolve(address).object];
  if (target.isSummary && (type != ir::pointerScalar || target.space != Space::Unknown))
    assumeAllWritten(path, false);
  // The destructors of statics and of a container's elements are not walked.
  if (value.object &&
      (target.space == Space::Unknown ||
       (address.kind != Value::Kind::Integer && !address.has(Value::Lost)) ||
       (target.space != Space::Stack && hasDestructor(world.program, target.element))))
    handOver(path, value);
  Machine::store(path, address, type,
                 type == ir::pointerScalar ? value : value.without(Value::Unwritten));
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

Value HostWalk::allocateUnwritten(Path &path, const Object &object, const Value &bytes) {
  const Value pointer = allocate(path, object, bytes);
  Contents &contents = path.memory.edit(pointer.object);
  contents.seed.flags |= Value::Unwritten;
  contents.mayBeUnwritten = true;
  world.emit(&Observer::allocated, path, pointer.object, bytes);
  return pointer;
}

Value HostWalk::input(ir::SiteId site, Interval range) {
  return Value::of(calculator.terms.atom(world.freshIdentity(), Term::Input, range, site));
}

Value HostWalk::success(const Invocation &call, bool isAboutLaunches) {
  // Each kind has half of the marks. Two calls that share one can only hide a finding.
  auto &numbers = statusNumbers[isAboutLaunches ? 0 : 1];
  const std::uint32_t number = numbers.try_emplace(call.site, numbers.size()).first->second % 16;
  Value status = Value::integer(0);
  status.marks = 1U << (number + (isAboutLaunches ? 0 : 16));
  world.emit(&Observer::calledRuntime, call.path,
             RuntimeCall{call.site, call.function.name, status.marks, call.call.isDiscarded});
  return status;
}

bool HostWalk::callModel(Invocation &call) {
  if ((call.function.traits & ir::CallsCuda) != 0)
    ++milestones;
  if (const std::optional<ir::Role> role = call.function.role)
    return playRole(call, *role);
  announceArguments(call);
  return models.run(call);
}

void HostWalk::launch(Invocation &call, const Value &kernel) {
  ++milestones;
  launcher.launchWithChevrons(call, kernel);
}

} // namespace cuvet::engine
