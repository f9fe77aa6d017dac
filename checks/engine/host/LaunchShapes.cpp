#include "checks/engine/host/LaunchShapes.h"

#include "checks/engine/sampled/Sampling.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::engine {
namespace {

/// What an input that only chooses the block size is given, so that the grid has several blocks.
constexpr std::int64_t ordinaryBlock = 64;
constexpr std::int64_t roundSize = 1024;
constexpr std::array<std::int64_t, 2> unroundSizes{100, 1000};
constexpr std::int64_t shortSide = 37;
/// A power of two, a square and a cube, so it meets most of what a caller may have promised.
constexpr std::int64_t roundestSize = 4096;
constexpr const char *neverStarts = "no sizes were found with which this launch starts";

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

std::optional<Scenario> LaunchShapes::scenarioFor(const Path &path, bool defaults,
                                                  std::int64_t ordinary, const Inputs &chosen) {
  Calculator &calculator = world.calculator;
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
    if (const auto extent = world.extentOf(path.memory, object))
      wanted.emplace_back(calculator.termOf(*extent))->collectAtoms(inExtents);
  wanted.push_back(world.argumentCount);

  Inputs exceptions = chosen;
  for (const Term *atom : inBlock)
    if (llvm::is_contained(inGrid, atom) && !llvm::is_contained(inExtents, atom))
      exceptions.emplace_back(atom, ordinaryBlock);
  const Scenario::SearchOptions options{
      .terms = wanted, .defaults = defaults, .ordinary = ordinary, .exceptions = exceptions};
  facts.push_back({.condition = terms.within(threads, {.high = limits::threadsPerBlock})});
  std::optional<Scenario> scenario = Scenario::find(facts, options);
  // A block that is always too large is a fault of its own, and should not hide the kernel's.
  if (!scenario)
    scenario = Scenario::find(llvm::ArrayRef(facts).drop_back(), options);
  if (!scenario)
    return std::nullopt;
  // Any other input could stand in a bad relation to these, so the kernel sees it as unknown.
  return scenario->only([&](const Term *atom) {
    return atom->origins == Term::ArgumentCount || llvm::is_contained(inGrid, atom) ||
           llvm::is_contained(inBlock, atom) || llvm::is_contained(inExtents, atom);
  });
}

llvm::SmallVector<const Term *> LaunchShapes::sizesOf(const Path &path) {
  llvm::SmallVector<const Term *> sizes;
  for (const Value &extent : request.shape)
    sizes.push_back(world.calculator.termOf(extent));
  for (const ObjectId object : reach.keys())
    if (const auto extent = world.extentOf(path.memory, object))
      sizes.push_back(world.calculator.termOf(*extent));
  return sizes;
}

void LaunchShapes::walkVariations(const Path &path, const Scenario &first) {
  const auto sizes = sizesOf(path);
  llvm::SmallVector<const Term *> atoms;
  for (const Term *size : sizes)
    size->collectAtoms(atoms);
  const auto valuesIn = [&](const Scenario &scenario) {
    return llvm::map_to_vector(sizes, [&](const Term *size) { return scenario.evaluate(size); });
  };
  llvm::SmallVector<decltype(valuesIn(first))> seen{valuesIn(first.inputs())};
  const auto vary = [&](std::int64_t ordinary, KernelRun::Purpose purpose,
                        const Inputs &chosen = {}) {
    auto scenario = scenarioFor(path, false, ordinary, chosen);
    if (!scenario)
      return;
    if (purpose == KernelRun::Purpose::OtherInput)
      scenario = scenario->inputs();
    const auto values = valuesIn(*scenario);
    if (llvm::is_contained(seen, values) ||
        llvm::is_contained(llvm::ArrayRef(values).take_front(2 * axes), std::nullopt))
      return;
    seen.push_back(values);
    Path copy = path;
    walkIn(copy, *scenario, purpose);
  };
  const auto countOf = [&](unsigned origin) {
    return llvm::count_if(atoms, [&](const Term *atom) { return atom->origins == origin; });
  };
  if (countOf(Term::Input) > 0)
    for (const std::int64_t ordinary : unroundSizes)
      vary(ordinary, KernelRun::Purpose::OtherInput);
  // Several such sizes may be related in ways that are out of sight.
  else if (countOf(Term::Opaque) == 1 && countOf(Term::Lost) == 0)
    vary(llvm::any_of(atoms, std::mem_fn(&Term::isLengthOfInput)) ? unroundSizes.back()
                                                                  : roundestSize,
         KernelRun::Purpose::Example);

  // Where each axis of the grid has an input of its own, the data need not be square.
  const Inputs across = first.inputsBehind(sizes[0]);
  const Inputs down = first.inputsBehind(sizes[1]);
  if (across.size() == 1 && down.size() == 1 && across != down)
    vary(unroundSizes.front(), KernelRun::Purpose::OtherInput, {{down.front().first, shortSide}});
}

bool LaunchShapes::walk(Path &path, KernelRun::Purpose purpose) {
  const std::optional<Scenario> scenario = scenarioFor(path, true, roundSize);
  if (!scenario) {
    audit.lower(Property::Both, Assurance::Undecided, request.site, neverStarts);
    return false;
  }
  const Path before = path;
  const bool isExact = walkIn(path, *scenario, purpose);
  if (request.site && !isBrief)
    walkVariations(before, *scenario);
  audit.close();
  return isExact;
}

bool LaunchShapes::walkIn(Path &path, const Scenario &scenario, KernelRun::Purpose purpose) {
  const Scenario inputs = purpose == KernelRun::Purpose::Example ? scenario : scenario.inputs();
  KernelRun run{.kernel = request.kernel,
                .host = &path,
                .site = request.site,
                .launch = &request,
                .scenario = &inputs,
                .purpose = purpose,
                .isBrief = isBrief};
  const auto sizes = sizesOf(path);
  const auto extents = llvm::ArrayRef(sizes).take_front(2 * axes);
  run.inputs = inputs.inputsBehind(extents);
  run.sizeInputs = inputs.inputsBehind(sizes);
  const Inputs ofBuffers = inputs.inputsBehind(llvm::ArrayRef(sizes).drop_front(2 * axes));
  const Inputs ofGrid = inputs.inputsBehind(extents.take_front(axes));
  const Inputs ofBlock = inputs.inputsBehind(extents.drop_front(axes));
  run.hasFreeShape = llvm::any_of(run.inputs, [&](const auto &input) {
    return !llvm::is_contained(ofBuffers, input) &&
           !(llvm::is_contained(ofGrid, input) && llvm::is_contained(ofBlock, input));
  });
  const bool isGiven = llvm::all_of(extents, [&](const Term *t) { return inputs.evaluate(t); });

  if (!isGiven && request.site)
    audit.lower(Property::Both, Assurance::Sampled, request.site,
                "the launch's shape is not known, and only two were tried");
  // The program's own defaults are only one of the values that a size may have.
  if (llvm::any_of(
          llvm::concat<const Term *const>(sizes,
                                          std::array{world.calculator.termOf(request.sharedBytes)}),
          [](const Term *t) { return (t->origins & (Term::Input | Term::ArgumentCount)) != 0; }))
    audit.lower(Property::Both, Assurance::Sampled, request.site, Audit::someInputs);
  if (purpose == KernelRun::Purpose::Example)
    audit.lower(Property::Both, Assurance::Sampled, request.site,
                "a size is not known, and only one value was tried");
  bool isExact = false;
  using enum KernelRun::Shape;
  for (const auto shape : isGiven ? std::vector{Given} : std::vector{FirstGuess, SecondGuess}) {
    run.shape = shape;
    run.facts = path.facts;
    for (const auto &[axis, term] : llvm::enumerate(extents)) {
      std::optional<std::int64_t> extent = inputs.evaluate(term);
      const bool isLost = (term->origins & Term::Lost) != 0;
      if (!extent && axis < axes && (isLost || term->kind != Term::Kind::Atom))
        extent = isLost ? 1 : std::min<std::int64_t>(scenario.evaluate(term).value_or(1), 2);
      if (!extent) {
        const Interval range = rangeOf(term, path.facts);
        extent =
            std::max(std::min(impliedExtent(*request.kernel, axis, shape), range.high), range.low);
      }
      if (*extent < 1 || *extent > std::numeric_limits<std::int32_t>::max()) {
        if (purpose == KernelRun::Purpose::Main)
          audit.lower(Property::Both, Assurance::Undecided, request.site, neverStarts);
        return false;
      }
      if (*extent > 1 && !inputs.evaluate(term))
        run.facts.push_back({.condition = world.calculator.terms.within(term, {.low = 2})});
      (axis < axes ? run.grid : run.block)[axis % axes] = *extent;
    }
    const WalkResult result = walkKernel(world, run, path.memory, audit);
    isExact = result.isExact;
    steps += result.steps;
  }
  return isExact;
}

} // namespace cuvet::engine
