#include "checks/engine/host/LaunchShapes.h"

#include "checks/engine/sampled/Sampling.h"
#include "checks/engine/symbolic/RelatedSizes.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cuvet::engine {
namespace {

/// What an input that only chooses the block size is given, so that the grid has several blocks.
constexpr std::int64_t ordinaryBlock = 64;
constexpr std::int64_t roundSize = 1024;
/// For a launch that is chosen where several sizes together are small.
constexpr std::int64_t smallSize = 16;
constexpr std::array<std::int64_t, 2> unroundSizes{100, 1000};
constexpr std::int64_t shortSide = 37;
/// A power of two, a square and a cube, so it meets most of what a caller may have promised.
constexpr std::int64_t roundestSize = 4096;

constexpr const char *neverStarts = "no sizes were found with which this launch starts";

/// A value for each of several sizes, such that their product is still far from what an int holds.
std::int64_t roundSideFor(std::size_t sizes) {
  constexpr std::size_t productBits = 26;
  return std::int64_t{1} << std::clamp<std::size_t>(productBits / sizes, 3, 8);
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

std::optional<Scenario> LaunchShapes::scenarioFor(const Path &path, bool defaults,
                                                  std::int64_t ordinary, const Inputs &chosen,
                                                  llvm::ArrayRef<const Term *> preconditions,
                                                  bool keepsAll) {
  Calculator &calculator = world.calculator;
  Terms &terms = calculator.terms;
  Facts facts = path.facts;
  for (const Term *condition : preconditions)
    facts.push_back({.condition = condition});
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
  // A container that was filled out of sight has whatever length its users need.
  for (const ObjectId object : reach.keys())
    if (const auto extent = world.extentOf(path.memory, object);
        extent && !world.objects[object].isStandIn)
      wanted.emplace_back(calculator.termOf(*extent))->collectAtoms(inExtents);
  wanted.push_back(world.argumentCount);
  wanted.append(sizesOfKernel);
  Inputs exceptions;
  for (const Term *atom : inBlock)
    if (atom->origins == Term::Input
            ? llvm::is_contained(inGrid, atom) && ordinary != 1 &&
                  (!llvm::is_contained(inExtents, atom) || choosesBlock(world, request, atom))
            : !llvm::is_contained(inExtents, atom) && choosesBlock(world, request, atom))
      exceptions.emplace_back(atom, ordinaryBlock);
  exceptions.append(chosen);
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
           llvm::is_contained(inBlock, atom) || llvm::is_contained(inExtents, atom) ||
           (keepsAll && llvm::is_contained(sizesOfKernel, atom));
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

void LaunchShapes::vary(const Path &path, const Variation &variation) {
  auto scenario = scenarioFor(path, false, variation.ordinary, variation.example.sizes,
                              variation.preconditions, variation.hasAllSizes);
  if (!scenario)
    return;
  if (!variation.hasAllSizes)
    scenario = scenario->inputs();
  auto values = llvm::map_to_vector(sizesOf(path),
                                    [&](const Term *size) { return scenario->evaluate(size); });
  const bool isGiven =
      !llvm::is_contained(llvm::ArrayRef(values).take_front(2 * axes), std::nullopt);
  for (const Term *size : variation.hasAllSizes ? sizesOfKernel : llvm::ArrayRef<const Term *>())
    values.push_back(scenario->evaluate(size));
  if (!isGiven || (variation.example.blocks.empty() && !variation.example.idleGuard.first &&
                   llvm::is_contained(tried, values)))
    return;
  tried.push_back(values);
  Path copy = path;
  walkIn(copy, *scenario, variation);
}

void LaunchShapes::walkVariations(const Path &path, const Scenario &first) {
  using enum KernelRun::Purpose;
  const auto sizes = sizesOf(path);
  llvm::SmallVector<const Term *> atoms;
  for (const Term *size : sizes)
    size->collectAtoms(atoms);
  tried.push_back(
      llvm::map_to_vector(sizes, [&](const Term *size) { return first.inputs().evaluate(size); }));
  const auto has = [&](unsigned origin) {
    return llvm::is_contained(llvm::map_range(atoms, std::mem_fn(&Term::origins)), origin);
  };
  if (has(Term::Input))
    for (const std::int64_t ordinary : unroundSizes)
      vary(path, {.purpose = OtherInput, .ordinary = ordinary});
  if (hasFreeShape)
    vary(path, {.purpose = OtherInput, .ordinary = 1});
  // Where each axis of the grid has an input of its own, the data need not be square.
  const Inputs across = first.inputsBehind(sizes[0]);
  const Inputs down = first.inputsBehind(sizes[1]);
  if (across.size() == 1 && down.size() == 1 && across != down)
    vary(path, {.purpose = OtherInput,
                .ordinary = unroundSizes.front(),
                .example = {{{down.front().first, shortSide}}}});

  for (const Term *size : sizesOfKernel)
    size->collectAtoms(atoms);
  if (!has(Term::Opaque) || !areIndependent(world, atoms))
    return;
  Questions *questions = proof->questions();
  Variation guess{.purpose = KernelRun::Purpose::Example,
                  .ordinary = atoms.size() == 1 ? roundestSize : roundSideFor(atoms.size()),
                  .hasAllSizes = true,
                  .looksForRaces = true};
  if (questions)
    guess.preconditions = llvm::to_vector<4>(
        llvm::concat<const Term *const>(questions->preconditions(true), questions->assumed));
  if (!proof->isRaceFree)
    vary(path, guess);
  guess.ordinary = atoms.size() == 1
                       ? unroundSizes.back()
                       : roundSideFor(atoms.size()) * unroundSizes.front() / roundSideFor(1);
  guess.looksForRaces = false;
  if (questions || llvm::any_of(atoms, std::mem_fn(&Term::isLengthOfInput)))
    vary(path, guess);
}

void LaunchShapes::tryProof(const Path &path) {
  proof = std::make_unique<Proof>(world, path, request);
  steps += proof->steps();
  const Questions *questions = proof->questions();
  if (!questions) {
    for (const Example &example : proof->examples())
      llvm::append_range(sizesOfKernel, llvm::make_first_range(example.sizes));
    return;
  }
  world.emit(&Observer::summarised, path, *proof);
  withOpenLayout = questions->withOpenLayout();
  for (const Term *size : llvm::make_second_range(questions->symbols.hostAtoms))
    if (questions->walk.summary.uses(size))
      sizesOfKernel.push_back(size);
}

void LaunchShapes::prove(const Path &path, const char *otherwise) {
  audit.lower(Property::Both, Assurance::Sampled, request.site, otherwise);
  if (!world.accounts.of(*request.kernel).mayBeProved())
    return audit.close(false, false);
  tryProof(path);
  conclude(proof->isInBounds);
}

void LaunchShapes::conclude(bool restsOnAssumptions) {
  if (const Questions *questions = proof->questions(); questions && restsOnAssumptions)
    for (const std::string &assumption : questions->assumptions)
      world.accounts.of(*request.kernel).assume(assumption);
  audit.close(proof->isInBounds, proof->isRaceFree);
}

bool LaunchShapes::walk(Path &path, KernelRun::Purpose purpose) {
  if (!request.site)
    audit.lower(Property::Both, Assurance::Sampled, 0, "no launch of the kernel is in sight");
  std::optional<Scenario> scenario = scenarioFor(path, true, roundSize);
  if (!scenario)
    scenario = scenarioFor(path, true, smallSize);
  const Path before = path;
  if (!scenario)
    audit.lower(Property::Both, Assurance::Undecided, request.site, neverStarts);
  const bool isExact = scenario && walkIn(path, *scenario,
                                          {.purpose = purpose,
                                           .looksForRaces = purpose == KernelRun::Purpose::Main});
  if (audit.isClean()) {
    audit.close(false, false);
    return isExact;
  }
  tryProof(before);
  const Questions *questions = proof->questions();
  if (request.site && scenario) {
    for (const Example &example : proof->examples()) {
      // Of sizes that may be related, those that it leaves open agree with its own.
      std::int64_t largest = 1;
      for (const auto &[size, value] : example.sizes)
        largest = example.onlyObject ? std::max(largest, value) : 1;
      vary(before, {.purpose = KernelRun::Purpose::OtherInput,
                    .ordinary = largest,
                    .example = example,
                    .preconditions = questions ? questions->assumed : Conditions(),
                    .hasAllSizes = true,
                    .looksForRaces = true});
    }
    if (!isBrief)
      walkVariations(before, *scenario);
  }
  conclude(proof->isInBounds || usedLengths);
  return isExact;
}

bool LaunchShapes::walkIn(Path &path, const Scenario &scenario, const Variation &variation) {
  const KernelRun::Purpose purpose = variation.purpose;
  const Scenario inputs = variation.hasAllSizes ? scenario : scenario.inputs();
  KernelRun run{.kernel = request.kernel,
                .host = &path,
                .site = request.site,
                .launch = &request,
                .scenario = &inputs,
                .purpose = purpose,
                .looksForRaces = variation.looksForRaces,
                .isLeastShape = variation.ordinary == 1 && !variation.hasAllSizes,
                .lengths = variation.hasAllSizes && proof->questions() ? proof->questions()->lengths
                                                                       : Lengths(),
                .suspectBlocks = variation.example.blocks,
                .idleGuard = variation.example.idleGuard,
                .onlyObject = variation.example.onlyObject,
                .isForAlignment = variation.example.isForAlignment,
                .isBrief = isBrief};
  if (variation.hasAllSizes)
    run.withOpenLayout = withOpenLayout;
  audit.hasAllSizes = variation.hasAllSizes;
  usedLengths |= !run.lengths.empty();
  auto sizes = sizesOf(path);
  llvm::append_range(sizes, run.lengths.values());
  const auto extents = llvm::ArrayRef(sizes).take_front(2 * axes);
  run.inputs = inputs.inputsBehind(extents, true);
  run.sizeInputs = inputs.inputsBehind(
      llvm::to_vector(llvm::concat<const Term *const>(
          sizes, llvm::ArrayRef(sizesOfKernel).take_front(variation.hasAllSizes ? SIZE_MAX : 0))),
      true);
  const Inputs ofBuffers = inputs.inputsBehind(llvm::ArrayRef(sizes).drop_front(2 * axes), true);
  const Inputs ofGrid = inputs.inputsBehind(extents.take_front(axes), true);
  const Inputs ofBlock = inputs.inputsBehind(extents.drop_front(axes), true);
  run.hasFreeShape = llvm::any_of(run.inputs, [&](const auto &input) {
    return input.first->origins == Term::Input && !llvm::is_contained(ofBuffers, input) &&
           !(llvm::is_contained(ofGrid, input) && llvm::is_contained(ofBlock, input));
  });
  hasFreeShape |= run.hasFreeShape;
  run.hasFreeShape |= run.isLeastShape;
  const bool isGiven = llvm::all_of(extents, [&](const Term *t) { return inputs.evaluate(t); });

  if (!isGiven && request.site)
    audit.lower(Property::Both, Assurance::Sampled, request.site,
                "the launch's shape depends on sizes that are not fixed, and only two were tried");
  // The program's own defaults are only one of the values that a size may have.
  if (llvm::any_of(
          llvm::concat<const Term *const>(sizes,
                                          std::array{world.calculator.termOf(request.sharedBytes)}),
          [](const Term *t) { return (t->origins & (Term::Input | Term::ArgumentCount)) != 0; }))
    audit.lower(Property::Both, Assurance::Sampled, request.site, Audit::someInputs);
  if (variation.hasAllSizes && !run.sizeInputs.empty())
    audit.lower(Property::Both, Assurance::Sampled, request.site, Audit::someInputs);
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
    // The second guess must find memory as the first did.
    Memory scratch = shape == FirstGuess ? path.memory : Memory();
    const WalkResult result =
        walkKernel(world, run, shape == FirstGuess ? scratch : path.memory, audit);
    isExact = result.isExact;
    steps += result.steps;
  }
  return isExact;
}

} // namespace cuvet::engine
