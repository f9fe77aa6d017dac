#include "checks/engine/host/LaunchHistory.h"

#include "checks/engine/Audit.h"
#include "checks/engine/Budgets.h"
#include "checks/engine/value/Algebra.h"

#include <llvm/Support/xxhash.h>

namespace cuvet::engine {
namespace {

bool isUnknownToKernel(const Value &value) {
  return value.isUnknown() ||
         (value.isSymbolic() && (value.term()->origins & (Term::Opaque | Term::Lost)) != 0);
}

/// Sums up what a walk depends on. Objects and unknown values count by the order in which they
/// appear, so that two runs which differ only in their names are alike.
class Digest {
public:
  explicit Digest(std::uint64_t seed) : hash(seed) {}

  void add(std::uint64_t number) { hash = mix(hash, number); }
  void add(const Value &value) {
    add(value.object ? numberOf(value.object) : 0);
    add(value.isUnknown() ? mix(numberOf(value.bits), value.flags) : value.offset().identity());
  }

  std::uint64_t hash;

private:
  std::uint64_t numberOf(std::uint64_t name) {
    return numbers.try_emplace(name, numbers.size() + 1).first->second;
  }

  llvm::SmallDenseMap<std::uint64_t, std::uint64_t, 16> numbers;
};

std::uint64_t factsOfSizes(World &world, const Path &path, const Launch &request,
                           const Reach &reach) {
  llvm::SmallVector<const Term *> sizes;
  const auto addSizes = [&](const Value &value) {
    if (!value.isKnown() && !value.has(Value::Lost))
      world.calculator.termOf(value.offset())->collectAtoms(sizes);
  };
  llvm::for_each(llvm::concat<const Value>(request.shape, request.arguments), addSizes);
  for (const ObjectId id : reach.keys())
    if (const Contents *contents = path.memory.find(id); contents && contents->count)
      addSizes(*contents->count);
  std::uint64_t hash = 0;
  for (const Fact &fact : path.facts)
    if (llvm::any_of(sizes, [&](const Term *size) { return hasPart(fact.condition, size); }))
      hash = mix(hash, fact.condition->hash);
  return hash;
}

} // namespace

LaunchHistory::Effort LaunchHistory::effortFor(const Path &path, const Launch &request,
                                               const Reach &reach) {
  // The instantiations of a template are at one place.
  const auto placeOf = [&](ir::SiteId site) {
    const Place &place = world.program.sites[site].place;
    return mix(llvm::xxh3_64bits(place.path), place.line, place.column);
  };
  const bool isShapeKnown = llvm::none_of(request.shape, isUnknownToKernel);
  const bool hasLost =
      llvm::any_of(request.arguments, [](const Value &v) { return v.has(Value::Lost); });
  // Runs of which little is known must not use up the budget of those that can show more.
  const std::uint64_t launch =
      mix(placeOf(request.site), placeOf(request.kernel->site), isShapeKnown, hasLost);
  std::uint64_t kinds = path.isCapturing;
  const std::uint64_t instance = mix(launch, kinds, request.kernel->definition);
  Digest digest(mix(instance, request.site));
  for (const Value &extent : request.shape)
    digest.add(extent);
  digest.add(request.sharedBytes);
  digest.add(request.stream.object);
  // A struct that is passed by value lies on the host's stack, and rightly so.
  const auto isArgument = [&](ObjectId id) {
    return llvm::any_of(llvm::zip(request.kernel->parameters, request.arguments),
                        [&](const auto &pair) {
                          return std::get<0>(pair).isCopy && std::get<1>(pair).object == id;
                        });
  };
  // The rows of a table count once.
  llvm::SmallDenseSet<std::uint64_t> seen;
  for (const ObjectId id : reach.keys()) {
    const Contents *contents = path.memory.find(id);
    const Object &object = world.objects[id];
    const bool isGone = contents && contents->isReleased.sameAs(Value::integer(1));
    const bool isAmiss = isGone || object.isUnset ||
                         (isPageable(object.space) && !(contents && contents->isRegistered));
    std::uint64_t buffer = mix(object.site, object.isSummary, isAmiss);
    if (contents)
      buffer = mix(buffer, contents->count.value_or(Value{}).identity(), contents->mayBeUnwritten);
    if (seen.insert(buffer).second)
      digest.add(buffer);
    if (isAmiss && !isArgument(id) && seen.insert(object.site).second)
      kinds = mix(kinds, object.site);
  }
  const std::uint64_t series = mix(digest.hash, path.frames.empty() ? 0 : path.frame().context);

  for (const auto &[index, argument] : llvm::enumerate(request.arguments)) {
    digest.add(argument);
    if (argument.sameAs(Value::integer(0)) && index < request.kernel->parameters.size() &&
        request.kernel->parameters[index].isWritable)
      kinds = mix(kinds, index);
  }
  // Structs that are passed by value, and constants, are arguments too.
  for (const ObjectId id : reach.keys())
    if (const Contents *contents = path.memory.find(id);
        contents && llvm::is_contained({Space::Constant, Space::Stack}, world.objects[id].space))
      for (const Contents::Cell &cell : contents->cells)
        digest.add(cell.value);
  // A proof holds only where what was known of its sizes does.
  const std::uint64_t withFacts = mix(digest.hash, factsOfSizes(world, path, request, reach));
  const auto proofOnly = [&] {
    charged = {mix(launch, 0), 0};
    if (spent[charged[0]] < budget::launchSeriesSteps &&
        world.accounts.of(*request.kernel).mayBeProved())
      return Effort::ProofOnly;
    world.accounts.lower(*request.kernel, Property::Both, Assurance::Sampled, request.site,
                         Audit::someRuns);
    return Effort::None;
  };
  if (!walked.insert(withFacts).second)
    return Effort::None;
  const std::uint64_t kernel = mix(placeOf(request.kernel->site), 1);
  const bool isFirstInstance =
      firstInstances.try_emplace(kernel, request.kernel).first->second == request.kernel;
  chargedTemplate = isFirstInstance ? 0 : kernel;
  if (!walked.insert(mix(kernel, kinds)).second && !isFirstInstance &&
      spent[kernel] > budget::instantiationSteps) {
    world.entered.insert(request.kernel);
    world.accounts.lower(*request.kernel, Property::Both, Assurance::Undecided, request.site,
                         "only some of this template's many instantiations were walked");
    return Effort::None;
  }
  if (walked.contains(digest.hash))
    return proofOnly();

  charged = {launch, series};
  const bool isThorough = spent[launch] < budget::thoroughLaunchSteps;
  const bool isNewInstance = walked.insert(instance).second;
  const bool isWithinBudget = (isThorough || isNewInstance || (isShapeKnown && !hasLost)) &&
                              spent[launch] < budget::launchSteps &&
                              spent[series] < budget::launchSeriesSteps;
  if (walked.insert(mix(launch, kinds, 2)).second || isWithinBudget) {
    walked.insert(digest.hash);
    return isThorough ? Effort::Thorough : Effort::Brief;
  }
  world.entered.insert(request.kernel);
  if (isShapeKnown && !hasLost && request.site)
    lastRuns.insert_or_assign(launch, Run{path, request, reach});
  return proofOnly();
}

std::vector<LaunchHistory::Run> LaunchHistory::takeLastRuns() {
  std::vector<Run> runs;
  for (auto &[launch, run] : std::exchange(lastRuns, {}))
    runs.push_back(std::move(run));
  return runs;
}

} // namespace cuvet::engine
