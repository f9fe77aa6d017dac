#include "checks/engine/host/HostWalk.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/host/Failures.h"
#include "checks/engine/host/HostAccesses.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/host/Readers.h"
#include "checks/engine/interp/Calls.h"
#include "checks/engine/models/Invocation.h"
#include "checks/ir/Arguments.h"
#include "checks/ir/Link.h"

namespace cuvet::engine {
namespace {

bool hasDestructor(const ir::Program &program, ir::TypeId id) {
  const ir::Type &type = program.types[id];
  return type.destructor != 0 ||
         ((type.kind == ir::Type::Kind::Array || type.library == "std::array") &&
          hasDestructor(program, type.element));
}

/// Whether no unknown test has steered the path since it first entered the function.
bool isRecursionCertain(const Path &path, const ir::Function &function) {
  const auto *first = std::ranges::find(path.frames, &function, &Frame::function);
  return first == path.frames.end() || path.facts.size() <= first->factsAtEntry;
}

} // namespace

HostWalk::HostWalk(World &world)
    : Machine(world, world.calculator, Space::Stack), launcher(*this), unknownCalls(*this) {
  scheduler.mostPaths = budget::hostPaths;
  scheduler.separatesPointers = true;
  replacesNew = llvm::any_of(world.program.functions, [](const ir::Function &function) {
    return function.name == "operator new" && function.hasBody();
  });
}

Memory HostWalk::initialMemory(bool fromMain) {
  Memory memory;
  std::vector<ir::VariableId> toInitialise;
  for (const auto &[id, variable] : llvm::enumerate(world.program.variables)) {
    if (variable.storage == ir::Variable::Storage::Automatic ||
        variable.storage == ir::Variable::Storage::Literal ||
        variable.storage >= ir::Variable::Storage::Shared || variable.definition != id)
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
    Path &path = *paths.emplace_back(std::make_unique<Path>(world.newPath()));
    path.memory = memory;
    // This stays if the initialiser does not come to an end.
    memory.edit(object).forget(fresh(Value::Lost));
    enterFunction(world, path, world.program.functions[world.program.variables[id].initialiser],
                  Value::pointer(object), {});
    run(paths, steps + budget::initialiserSteps);
  }
  for (const ir::Function &function : world.program.functions)
    if (function.runsBeforeMain && fromMain)
      for (const ir::VariableId id : ir::staticsWithinReach(world.program, function))
        memory.edit(world.objectOf(id)).forget(fresh(Value::Lost));
  initialised = nullptr;
  return memory;
}

bool HostWalk::walk(const Root &start) {
  hasEndedNormally = false;
  root = &start;
  stepsAtRoot = stepsOutsideLoops = steps;
  shortCut.reset();
  tooCostly.clear();
  const ir::Function &function = *start.function;
  world.emit(&Observer::rootBegan, start);
  if (!function.isMain() && !constantsOnly)
    constantsOnly = initialMemory(false);

  Paths paths;
  Path &path = *paths.emplace_back(std::make_unique<Path>(world.newPath()));
  path.memory = function.isMain() ? initialMemory(true) : *constantsOnly;
  world.setDevice(path, function.isMain() ? Value::integer(0) : fresh());
  llvm::SmallVector<Value> arguments;
  for (std::size_t index = 0; index < function.parameters.size(); ++index)
    arguments.push_back(function.isMain() && index == 0 ? Value::of(world.argumentCount) : fresh());
  if (const ir::GivenArguments given = ir::argumentsOf(world.program);
      function.isMain() && arguments.size() >= 2 && given.table != 0) {
    arguments[0] = Value::integer(std::ssize(given.strings));
    arguments[1] = addressOf(path, given.table);
    for (const auto [index, string] : llvm::enumerate(given.strings))
      storage.store(
          path, advance(arguments[1], static_cast<std::int64_t>(index) * ir::pointerScalar.bytes),
          ir::pointerScalar, addressOf(path, string));
  }
  world.rootArguments = arguments;
  enterFunction(world, path, function, fresh(), arguments);
  if (!function.isMain())
    world.names.addParameters(path, arguments);
  for (std::uint64_t busyIn = 0; !paths.empty() && steps < stepsAtRoot + budget::rootSteps;) {
    scheduler.mostPaths = isHurried() ? budget::hurriedHostPaths : budget::hostPaths;
    run(paths, steps + budget::costlyCallSteps);
    busyIn = abandonCostlyCall(paths, busyIn);
  }
  const bool complete = paths.empty();
  if (!complete) {
    world.noteGap(function.site, "'" + function.name + "' has too many paths to follow to its end");
    world.unfollowed.insert(&function);
  } else if (steps - stepsAtRoot > budget::unhurriedRootSteps) {
    world.noteGap(function.site, "'" + function.name + "' is too long for all its loops to be run");
  }
  launcher.walkLastRuns();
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

void HostWalk::testedKnown(Path &path, const Value &value, const ir::Instruction * /*comparison*/) {
  Frame &frame = path.frame();
  if (!value.has(Value::Presumed) || frame.presumes ||
      !recovers(world.program, frame, !value.object && value.bits == 0))
    return;
  const auto [entry, isNew] = selfContained.try_emplace(frame.function);
  if (isNew)
    entry->second = isSelfContained(world.program, *frame.function);
  frame.presumes = entry->second && path.frames.size() > 1 &&
                   !path.registers[frame.base + ir::resultRegister].object;
  if (!frame.presumes)
    shortCut = {path.instruction().site,
                "what the program does when this call fails is not followed"};
}

void HostWalk::willCall(const Path &path, const ir::Call &call) {
  world.called.insert(&call);
  willEnterLoop(path);
}

void HostWalk::willReturn(Path &path) {
  if (isReader(*path.frame().function) && !isReader(*path.frames.end()[-2].function))
    takeLostForInput(world, path);
}

void HostWalk::willEnterLoop(const Path &path) {
  if (!path.isInLoop() && activeCalls(path, *path.frame().function) == 1)
    stepsOutsideLoops = steps;
}

void HostWalk::willAccess(Path &path, const Value &address, std::int64_t bytes, bool isWrite) {
  if (!initialised)
    announceAccess(world, path, resolve(address), bytes, isWrite);
}

bool HostWalk::isHurried() const {
  return steps - stepsAtRoot > budget::unhurriedRootSteps ||
         steps - stepsOutsideLoops > budget::unhurriedLoopSteps;
}

std::uint64_t HostWalk::loopAllowance(bool hasMilestones) const {
  if (isHurried())
    return 0;
  return hasMilestones ? budget::cudaLoopSteps : budget::hostLoopSteps;
}

std::uint32_t HostWalk::uncertainRounds(bool hasMilestones) const {
  return hasMilestones ? budget::uncertainCudaRounds : 1;
}

void HostWalk::unsettled(const Path &path) {
  shortCut = {path.frame().function->site,
              "a loop in this function was not followed through all its changes"};
}

unsigned HostWalk::mostActiveCalls(const Path &path, const ir::Function &function) const {
  if ((function.traits & ir::CallsCuda) != 0 && isHurried())
    return budget::recursion;
  if ((function.traits & ir::CallsCuda) != 0)
    return isRecursionCertain(path, function) ? budget::cudaRecursion : budget::uncertainCudaRounds;
  const bool isTooCostly =
      tooCostly.contains(&function) || (isHurried() && function.loops.size() > 1);
  return isTooCostly ? 0 : budget::recursion;
}

void HostWalk::callUnknown(Invocation &call) {
  const ir::Function &callee = call.function;
  const Path &path = call.path;
  const auto isOfCuda = [&](const Value &value) {
    return world.objects[value.object].space >= Space::Pinned;
  };
  // Recursion whose end is not known has been summarised, as such a loop is.
  if (activeCalls(path, callee) >= budget::cudaRecursion && isRecursionCertain(path, callee))
    world.noteGap(call.site, join("'", callee.name, "' calls itself deeper than the limit of ",
                                  budget::cudaRecursion));
  else if (tooCostly.contains(&callee) && llvm::any_of(call.arguments, isOfCuda))
    world.noteGap(call.site, join("'", callee.name, "' is too long to follow to its end"));
  unknownCalls.run(call);
}

void HostWalk::end(Path &path, Ending ending, const Value &result) {
  if (initialised) {
    if (ending == Ending::Normal)
      *initialised = path.memory;
    return;
  }
  use(path, result);
  handOver(world, path, result);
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
  if (!isExitStatus && result.isInteger())
    path.doubt();
  hasEndedNormally |= ending == Ending::Normal;
  world.emit(&Observer::pathEnded, path, ending);
}

Value HostWalk::addressOf(Path &path, ir::VariableId variable) {
  const ObjectId object = world.objectOf(variable);
  const ir::Variable &declared = world.program.variables[variable];
  if (declared.storage == ir::Variable::Storage::Literal && !path.memory.find(object)) {
    Contents &contents = path.memory.edit(object);
    contents.count = Value::integer(1);
    for (const auto &[offset, character] : llvm::enumerate(declared.characters))
      contents.write({static_cast<std::int64_t>(offset), 1, 1, Value::integer(character)});
  }
  Value address = Value::pointer(object);
  // A variable without a definition may be one whose declaration was guessed.
  if (const ir::Variable &defined = world.program.variables[declared.definition];
      (defined.storage == ir::Variable::Storage::Device ||
       defined.storage == ir::Variable::Storage::Constant) &&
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
  if (type == ir::pointerScalar && address.isUnknown() && address.has(Value::Lost))
    assumePointersSet(world, path);
  const Object &target = world.objects[resolve(address).object];
  if (target.isSummary && (type != ir::pointerScalar || target.space != Space::Unknown))
    assumeAllWritten(world, path, false);
  // The destructors of statics and of a container's elements are not walked.
  if (value.object &&
      (target.space == Space::Unknown ||
       (address.kind != Value::Kind::Integer && !address.has(Value::Lost)) ||
       (target.space != Space::Stack && hasDestructor(world.program, target.element))))
    handOver(world, path, value);
  storage.store(path, address, type,
                type == ir::pointerScalar ? value : value.without(Value::Unwritten));
}

void HostWalk::use(Path &path, const Value &value) {
  if (value.marks != 0)
    world.emit(&Observer::statusUsed, path, value.marks);
}

Value HostWalk::allocate(Path &path, const Object &object, const std::optional<Value> &count) {
  // Paths that allocate the same side by side get one buffer, so that they can merge and keep it.
  const ObjectId id =
      isCudaMemory(object.space) && count && !object.rowBytes
          ? world.objects.keyed(mix(world.occasionOf(path), count->identity(), 4), object)
          : world.objects.add(object);
  path.memory.edit(id).count = count;
  return Value::pointer(id);
}

Value HostWalk::allocateUnwritten(Path &path, const Object &object, const Value &bytes) {
  Value pointer = allocate(path, object, bytes);
  pointer.flags = Value::Presumed;
  Contents &contents = path.memory.edit(pointer.object);
  contents.seed.flags |= Value::Unwritten;
  contents.mayBeUnwritten = true;
  world.emit(&Observer::allocated, path, pointer.object, bytes);
  return pointer;
}

Value HostWalk::input(ir::SiteId site, Interval range) {
  return Value::of(calculator.terms.atom(world.freshIdentity(), Term::Input, range, site));
}

Value HostWalk::success(const Invocation &call) {
  const Status own =
      statuses.try_emplace(call.site, Status::numbered(statuses.size())).first->second;
  Value status = Value::integer(0);
  status.marks = own.marks;
  status.flags = Value::Presumed;
  world.emit(&Observer::calledRuntime, call.path,
             RuntimeCall{call.site, call.function.name, own, call.call.isDiscarded});
  return status;
}

bool HostWalk::callModel(Invocation &call) {
  if ((call.function.traits & ir::CallsCuda) != 0)
    ++loops.milestones;
  if (const std::optional<ir::Role> role = call.function.role)
    return playRole(call, *role);
  announceArguments(call);
  world.emit(&Observer::callingLibrary, call);
  if (!models.run(call))
    callUnknown(call);
  world.emit(&Observer::calledLibrary, call);
  return true;
}

void HostWalk::launch(Invocation &call, const Value &kernel) {
  ++loops.milestones;
  launcher.launchWithChevrons(call, kernel);
}

} // namespace cuvet::engine
