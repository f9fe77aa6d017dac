#include "checks/engine/walk/Launcher.h"

#include "checks/engine/models/Invocation.h"
#include "checks/engine/walk/KernelWalk.h"
#include "checks/finding/DeviceLimits.h"

namespace cuvet::engine {
namespace {

constexpr std::size_t axes = 3;
constexpr std::size_t configurationArguments = 4;
constexpr std::size_t mostWalksOfOneLaunch = 3;
/// What an input that only chooses the block size is given, so that the grid has several blocks.
constexpr std::int64_t ordinaryBlock = 64;

bool mentions(llvm::ArrayRef<const Term *> atoms, const Term *atom) {
  return llvm::is_contained(atoms, atom);
}

/// The extent of one axis of the shape that a kernel's use of indices suggests.
std::int64_t impliedExtent(const ir::Function &kernel, std::size_t axis, KernelRun::Shape guess) {
  const unsigned trait = axis < axes ? ir::ReadsBlockX << axis : ir::ReadsThreadX << (axis - axes);
  if ((kernel.traits & trait) == 0)
    return 1;
  if (axis < axes || guess == KernelRun::Shape::FirstGuess)
    return 2;
  const bool isFlat = (kernel.traits & (ir::ReadsThreadX * 6)) == 0;
  if (axis == axes)
    return isFlat ? 256 : limits::threadsPerWarp;
  return axis == axes + 1 ? 4 : 2;
}

} // namespace

Launcher::Request Launcher::request(Invocation &call, const Value &kernel, const Value &grid,
                                    const Value &block) {
  Request request{.launch = {.site = call.site}};
  if (kernel.kind == Value::Kind::Function) {
    const ir::Function &function = host.world.program.functions[kernel.bits];
    request.launch.kernel = function.name;
    if (function.hasBody())
      request.kernel = &function;
    else if (!function.isLibrary)
      host.world.noteGap(call.site, "the body of the kernel '" + function.name + "' was not found");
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
  Request chevrons = request(call, kernel, call[0], call[1]);
  for (std::size_t index = configurationArguments; index < call.arguments.size(); ++index) {
    chevrons.arguments.push_back(call[index]);
    chevrons.argumentSites.push_back(call.call.arguments[index].site);
  }
  launch(call.path, chevrons);
}

Launcher::Reach Launcher::reachOf(const Path &path, const Request &request) {
  Reach reach;
  for (const auto &[index, argument] : llvm::enumerate(request.arguments)) {
    const bool isDeclared = request.kernel && index < request.kernel->parameters.size();
    if (argument.object)
      reach[argument.object] |= !isDeclared || request.kernel->parameters[index].isWritable;
  }
  for (const ObjectId id : path.memory.objects.keys()) {
    const Object &object = host.world.objects[id];
    if (object.variable && object.space >= Space::Managed)
      reach[id] |= object.space != Space::Constant && !object.isConst;
  }
  for (std::size_t next = 0; next < reach.size(); ++next)
    if (const Contents *contents = path.memory.find(reach.begin()[next].first))
      contents->forEachPointer([&](std::int64_t, const Value &to) { reach[to.object] = true; });
  return reach;
}

bool Launcher::isWorthWalking(const Path &path, const Request &request, const Reach &reach) {
  std::uint64_t group = mix(request.launch.site, request.kernel->definition);
  for (const Value &extent : request.shape)
    group = mix(group, extent.isInteger() && extent.bits == 1 ? 1 : 0);
  std::uint64_t details = 0;
  llvm::SmallDenseSet<ir::SiteId> pageable;
  for (const ObjectId id : reach.keys()) {
    const Object &object = host.world.objects[id];
    const Contents *contents = path.memory.find(id);
    if (isPageable(object.space) && !(contents && contents->isRegistered) &&
        pageable.insert(object.site).second)
      group = mix(group, object.site);
  }
  for (const Value &value : llvm::concat<const Value>(request.shape, request.arguments))
    details = mix(details, value.object ? host.world.objects[value.object].site : value.identity());
  auto &earlier = walked[group];
  if (earlier.size() >= mostWalksOfOneLaunch || llvm::is_contained(earlier, details))
    return false;
  earlier.push_back(details);
  return true;
}

std::optional<Scenario> Launcher::scenarioFor(const Path &path, const Request &request,
                                              const Reach &reach) {
  Calculator &calculator = host.calculator;
  Terms &terms = calculator.terms;
  Facts facts = path.facts;
  llvm::SmallVector<const Term *> wanted;
  llvm::SmallVector<const Term *> inGrid;
  llvm::SmallVector<const Term *> inBlock;
  llvm::SmallVector<const Term *> inExtents;
  const Term *threads = terms.constant(1);
  for (const auto &[axis, extent] : llvm::enumerate(request.shape)) {
    const Term *term = wanted.emplace_back(calculator.termOf(extent));
    term->collectAtoms(axis < axes ? inGrid : inBlock);
    if (axis >= axes)
      threads = terms.multiply(threads, term);
    facts.push_back({.condition = terms.within(term, {.low = 1})});
  }
  for (const ObjectId object : reach.keys())
    if (const auto extent = host.world.extentOf(path.memory, object))
      wanted.emplace_back(calculator.termOf(*extent))->collectAtoms(inExtents);
  wanted.push_back(host.world.argumentCount);

  Inputs exceptions;
  for (const Term *atom : inBlock)
    if (mentions(inGrid, atom) && !mentions(inExtents, atom))
      exceptions.emplace_back(atom, ordinaryBlock);
  const Scenario::Wish wish{.terms = wanted, .exceptions = exceptions};
  facts.push_back({.condition = terms.within(threads, {.high = limits::threadsPerBlock})});
  std::optional<Scenario> scenario = Scenario::find(facts, wish);
  // A block that is always too large is a fault of its own, and should not hide the kernel's.
  if (!scenario)
    scenario = Scenario::find(llvm::ArrayRef(facts).drop_back(), wish);
  if (!scenario)
    return std::nullopt;
  // Any other input could stand in a bad relation to these, so the kernel sees it as unknown.
  return scenario->only([&](const Term *atom) {
    return atom->origins == Term::ArgumentCount || mentions(inGrid, atom) ||
           mentions(inBlock, atom) || mentions(inExtents, atom);
  });
}

bool Launcher::walk(Path &path, const Request &request, const Reach &reach) {
  const std::optional<Scenario> scenario = scenarioFor(path, request, reach);
  if (!scenario)
    return false;
  const Scenario inputs = scenario->inputs();
  KernelRun run{.kernel = request.kernel,
                .host = &path,
                .site = request.launch.site,
                .arguments = request.arguments,
                .argumentSites = request.argumentSites,
                .scenario = &inputs};
  llvm::SmallVector<const Term *> extents;
  for (const Value &extent : request.shape)
    extents.push_back(host.calculator.termOf(extent));
  run.inputs = inputs.inputsBehind(extents);
  const bool isGiven = llvm::all_of(extents, [&](const Term *t) { return inputs.evaluate(t); });

  bool isExact = false;
  using enum KernelRun::Shape;
  for (const auto shape : isGiven ? std::vector{Given} : std::vector{FirstGuess, SecondGuess}) {
    run.shape = shape;
    run.facts = path.facts;
    for (const auto &[axis, term] : llvm::enumerate(extents)) {
      std::optional<std::int64_t> extent = inputs.evaluate(term);
      const bool isLost = (term->origins & Term::Lost) != 0;
      if (!extent && axis < axes && (isLost || term->kind != Term::Kind::Atom))
        extent = isLost ? 1 : std::min<std::int64_t>(scenario->evaluate(term).value_or(1), 2);
      if (!extent) {
        const Interval range = rangeOf(term, path.facts);
        extent =
            std::max(std::min(impliedExtent(*request.kernel, axis, shape), range.high), range.low);
      }
      if (*extent < 1 || *extent > std::numeric_limits<std::int32_t>::max())
        return false;
      if (*extent > 1 && !inputs.evaluate(term))
        run.facts.push_back({.condition = host.calculator.terms.within(term, {.low = 2})});
      (axis < axes ? run.grid : run.block)[axis % axes] = *extent;
    }
    isExact = walkKernel(host.world, run, path.memory);
  }
  return isExact;
}

void Launcher::launch(Path &path, const Request &request) {
  host.world.emit(&Observer::launched, path, request.launch);
  const Reach reach = reachOf(path, request);
  if (request.kernel && isWorthWalking(path, request, reach) && walk(path, request, reach))
    return;
  for (const auto &[object, isWritable] : reach)
    if (isWritable && !isPageable(host.world.objects[object].space))
      path.memory.edit(object).forgetNumbers(host.fresh());
}

void Launcher::launchUnseen(const ir::Function &kernel) {
  Request request{.kernel = &kernel};
  for (Value &extent : request.shape)
    extent = host.fresh();
  for (std::size_t index = 0; index < kernel.parameters.size(); ++index)
    request.arguments.push_back(host.fresh());
  Path path;
  walk(path, request, {});
}

} // namespace cuvet::engine
