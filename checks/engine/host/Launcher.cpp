#include "checks/engine/host/Launcher.h"

#include "checks/engine/host/HostWalk.h"
#include "checks/engine/host/LaunchShapes.h"
#include "checks/engine/host/Ownership.h"
#include "checks/engine/host/Tensors.h"
#include "checks/engine/models/Invocation.h"
#include "checks/ir/Link.h"

namespace cuvet::engine {
namespace {

constexpr std::size_t configurationArguments = 4;

} // namespace

Launcher::Launcher(HostWalk &host) : host(host), history(host.world) {}

Launch Launcher::request(Invocation &call, const Value &kernel, const Value &grid,
                         const Value &block) {
  Launch request{
      .site = call.site, .sharedBytes = host.fresh(Value::Lost), .stream = host.fresh(Value::Lost)};
  if (kernel.kind == Value::Kind::Function) {
    const ir::Function &function = host.world.program.functions[kernel.bits];
    request.name = function.name;
    for (const std::int64_t extent : function.cluster)
      request.cluster.push_back(Value::integer(extent));
    if (function.hasBody())
      request.kernel = &function;
    else if (!function.isLibrary)
      host.world.noteGap(call.site, "the body of the kernel '" + function.name + "' was not found");
  } else {
    host.world.hasUnknownLaunches = true;
  }
  constexpr ir::Scalar extent{ir::Scalar::Kind::Unsigned, 4};
  for (std::size_t axis = 0; axis < 2 * axes; ++axis) {
    const auto offset = static_cast<std::int64_t>(axis % axes * extent.bytes);
    request.shape[axis] =
        host.load(call.path, host.advance(axis < axes ? grid : block, offset), extent);
  }
  return request;
}

void Launcher::launchWithChevrons(Invocation &call, const Value &kernel) {
  Launch chevrons = request(call, kernel, call[0], call[1]);
  for (std::size_t index = configurationArguments; index < call.arguments.size(); ++index) {
    chevrons.arguments.push_back(call[index]);
    chevrons.argumentSites.push_back(call.call.arguments[index].site);
    if (call.argument(index).given != ir::noOperand)
      chevrons.conversions.emplace_back(index - configurationArguments, call.conversionOf(index));
  }
  chevrons.sharedBytes = call[2];
  chevrons.stream = call[3];
  launch(call.path, chevrons);
}

Reach Launcher::reachOf(const Path &path, const Launch &request) {
  Reach reach;
  for (const auto &[index, argument] : llvm::enumerate(request.arguments)) {
    const bool isDeclared = request.kernel && index < request.kernel->parameters.size();
    if (argument.object)
      reach[argument.object] |= !isDeclared || request.kernel->parameters[index].isWritable;
  }
  // Entry 0 is a function out of sight, which may use any variable.
  const ir::Function &kernel =
      request.kernel ? *request.kernel : host.world.program.functions.front();
  const auto [variables, isNew] = variablesOf.try_emplace(&kernel);
  if (isNew)
    variables->second = ir::deviceVariablesWithinReach(host.world.program, kernel);
  for (const ir::VariableId variable : variables->second) {
    const ObjectId id = host.world.objectOf(variable);
    const Object &object = host.world.objects[id];
    reach[id] |= object.space != Space::Constant && !object.isConst;
  }
  for (std::size_t next = 0; next < reach.size(); ++next)
    if (const Contents *contents = path.memory.find(reach.begin()[next].first))
      contents->forEachPointer([&](std::int64_t, const Value &to) { reach[to.object] = true; });
  return reach;
}

bool Launcher::walk(Path &path, const Launch &request, const Reach &reach) {
  if (provesOnly && (path.frames.size() > 1 || !host.world.accounts.has(*request.kernel)))
    return false;
  if (host.shortCut && request.site)
    host.world.accounts.lower(*request.kernel, Property::Both, Assurance::Sampled,
                              host.shortCut->first, host.shortCut->second);
  const auto isPresumed = [](const Value &value) {
    return value.has(Value::Presumed) && !value.object;
  };
  if (llvm::any_of(llvm::concat<const Value>(request.shape, request.arguments), isPresumed) ||
      llvm::any_of(reach.keys(), [&](ObjectId id) {
        return isPresumed(host.world.extentOf(path.memory, id).value_or(Value{}));
      }))
    host.world.accounts.lower(
        *request.kernel, Property::Both, Assurance::Sampled, request.site,
        "a size here depends on whether a call fails, and it was taken to succeed");
  host.world.names.addArguments(path, request);
  const LaunchHistory::Effort effort =
      provesOnly ? LaunchHistory::Effort::ProofOnly : history.effortFor(path, request, reach);
  if (effort == LaunchHistory::Effort::None)
    return false;
  LaunchShapes shapes(host.world, request, reach, effort == LaunchHistory::Effort::Brief);
  const std::uint64_t effortBefore = host.world.solver.effort;
  bool isExact = false;
  if (effort == LaunchHistory::Effort::ProofOnly)
    shapes.prove(path, provesOnly ? Audit::unfollowed : Audit::someRuns);
  else
    isExact = shapes.walk(path, KernelRun::Purpose::Main);
  if (!provesOnly)
    history.charge(shapes.steps, host.world.solver.effort - effortBefore);
  return isExact;
}

void Launcher::walkLastRuns() {
  for (auto &[path, request, reach] : history.takeLastRuns())
    LaunchShapes(host.world, request, reach, true).walk(path, KernelRun::Purpose::OtherInput);
}

void Launcher::launch(Path &path, const Launch &request) {
  host.world.emit(&Observer::launched, path, request);
  const Reach reach = reachOf(path, request);
  const std::size_t facts = path.facts.size();
  const bool isPossible = host.world.tensors->settleWidths(path);
  host.world.tensors->settle(path, request, llvm::to_vector(reach.keys()));
  const bool isExact = request.kernel && isPossible && walk(path, request, reach);
  if (request.kernel && isPossible && !provesOnly)
    firstShapes.try_emplace(request.kernel, request.shape);
  path.facts.truncate(facts);
  if (!isExact)
    for (const auto &[object, isWritable] : reach)
      if (isWritable && !isPageable(host.world.objects[object].space))
        path.memory.edit(object).forgetNumbers(host.fresh());
  // A pointer that the walk cannot place may lead to any buffer.
  const auto isUnplaced = [&](const auto &entry) {
    return host.world.objects[entry.first].isSummary;
  };
  if (llvm::any_of(reach, isUnplaced) ||
      llvm::any_of(llvm::enumerate(request.arguments), [&](const auto &argument) {
        return request.kernel && argument.index() < request.kernel->parameters.size() &&
               request.kernel->parameters[argument.index()].isWritable &&
               argument.value().has(Value::Lost);
      }))
    assumeAllWritten(host.world, path, true);
  host.world.emit(&Observer::launchReturned, path, request);
}

void Launcher::launchUnseen(const ir::Function &kernel) {
  Launch request{.kernel = &kernel, .sharedBytes = host.fresh(Value::Lost)};
  for (auto [axis, extent] : llvm::enumerate(request.shape)) {
    const std::optional<Triple> &stated =
        axis < axes ? host.world.stated.grid : host.world.stated.block;
    extent = stated ? Value::integer((*stated)[axis % axes]) : host.fresh();
    // A launch for which no sizes were found still says what is constant of its shape.
    if (const auto seen = firstShapes.find(&kernel);
        seen != firstShapes.end() && seen->second[axis].isInteger() && seen->second[axis].bits > 0)
      extent = seen->second[axis];
  }
  for (std::size_t index = 0; index < kernel.parameters.size(); ++index)
    request.arguments.push_back(host.fresh());
  Path path;

  walk(path, request, {});
}

} // namespace cuvet::engine
