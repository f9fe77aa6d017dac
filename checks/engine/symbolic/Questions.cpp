#include "checks/engine/symbolic/Questions.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/host/Tensors.h"
#include "checks/engine/symbolic/RelatedSizes.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// An example is looked for below each of these in turn.
constexpr std::array<std::int64_t, 4> caps{8, 300, 5000, 1 << 22};

Conditions atomsIn(llvm::ArrayRef<const Term *> conditions) {
  Conditions atoms;
  for (const Term *condition : conditions)
    condition->collectAtoms(atoms);
  return atoms;
}

/// Adds each candidate that `matters` says so of, given the atoms so far, until there are
/// no more.
template <typename Candidate>
void close(Conditions &conditions, Conditions atoms, llvm::SmallVector<Candidate> candidates,
           const auto &matters, const auto &conditionOf) {
  for (std::size_t before = 0; std::exchange(before, candidates.size()) != candidates.size();)
    llvm::erase_if(candidates, [&](const Candidate &candidate) {
      if (llvm::none_of(atoms, [&](const Term *atom) { return matters(candidate, atom); }))
        return false;
      conditions.push_back(conditionOf(candidate));
      conditions.back()->collectAtoms(atoms);
      return true;
    });
}

} // namespace

bool choosesBlock(World &world, const Launch &launch, const Term *atom) {
  const auto isIt = [&](const Value &value) {
    return !value.object && world.calculator.termOf(value)->hash == atom->hash;
  };
  const auto hasIt = [&](const Value &value) {
    return hasPart(world.calculator.termOf(value), atom);
  };
  if (llvm::any_of(llvm::drop_begin(launch.shape, 3), hasIt) && atom->origins == Term::Input &&
      llvm::none_of(launch.arguments, hasIt))
    return true;
  return llvm::any_of(llvm::drop_begin(launch.shape, 3), isIt) &&
         (llvm::any_of(llvm::drop_end(launch.shape, 3),
                       [&](const Value &value) { return hasIt(value) && !isIt(value); }) ||
          llvm::none_of(launch.arguments, isIt));
}

Questions::Questions(SymbolicWalk &walk)
    : walk(walk), symbols(walk.symbols), terms(walk.symbols.terms) {
  // The instantiations of a template are at one place.
  const Place &place = walk.world.program.sites[walk.launched.kernel->site].place;
  launch = mix(place.line, place.column, walk.world.program.sites[walk.launched.site].place.line);
}

Conditions Questions::about(const Circumstances &there,
                            llvm::ArrayRef<const Term *> subjects) const {
  Conditions conditions = there.guards;
  conditions.append(walk.indexLimits);
  Conditions atoms = atomsIn(there.guards);
  for (const Term *subject : subjects)
    subject->collectAtoms(atoms);
  llvm::SmallVector<Definition> definitions(
      llvm::ArrayRef(walk.summary.exits).take_front(there.loopsLeft));
  llvm::append_range(definitions, walk.summary.phases);
  const auto defines = [&](const Definition &definition, const Term *atom) {
    return definition.firstRank <= symbols.of(atom).rank &&
           symbols.of(atom).rank < definition.endRank;
  };
  close(conditions, atoms, definitions, defines, std::mem_fn(&Definition::condition));
  return conditions;
}

Conditions Questions::withSizes(Conditions conditions, bool withLargeLimits) const {
  llvm::SmallVector<const Term *> known{llvm::ArrayRef(symbols.given)};
  known.append(assumed);
  if (withLargeLimits)
    known.append(walk.largeLimits);
  close(
      conditions, atomsIn(conditions), known,
      [](const Term *fact, const Term *atom) { return hasPart(fact, atom); }, std::identity{});
  return conditions;
}

bool Questions::isSpent() const {
  return walk.world.solverEffort.lookup(launch) >= budget::launchEffort;
}

Answer Questions::ask(Conditions conditions, bool withLargeLimits) {
  if (isSpent())
    return {};
  conditions = withSizes(std::move(conditions), withLargeLimits);
  Answer answer = walk.world.solver.ask(conditions);
  walk.world.solverEffort[launch] += std::max<std::uint64_t>(answer.effort, budget::leastEffort);
  if (walk.world.trace)
    walk.world.trace->asked(conditions, answer);
  return answer;
}

std::optional<Conditions> Questions::sizesIn(llvm::ArrayRef<const Term *> conditions) const {
  Conditions sizes;
  for (const Term *atom : atomsIn(conditions)) {
    if (symbols.of(atom).kind != Symbol::Kind::Size || atom->range.high <= 1)
      continue;
    if (!symbols.hostAtoms.contains(atom->hash))
      return std::nullopt;
    sizes.push_back(symbols.hostAtoms.lookup(atom->hash));
  }
  return sizes;
}

/// It then goes on from `n / 4 * 4` to `n`.
bool Questions::handlesRestOf(const Term *division) const {
  return isOperation(division, Divide) &&
         llvm::any_of(walk.summary.accesses, [&](const SymbolicAccess &access) {
           return llvm::any_of(access.guards, [&](const Term *guard) {
             const Term *sum = guard->kind == Term::Kind::Within ? guard->operands[0] : guard;
             const Term *times =
                 sum->kind == Term::Kind::Sum ? cofactorOf(terms, sum, division) : nullptr;
             const Term *whole = times ? cofactorOf(terms, sum, division->operands[0]) : nullptr;
             return whole && whole->isConstant() && whole->constant != 0 &&
                    terms.add(times, terms.multiply(whole, division->operands[1])) ==
                        terms.constant(0);
           });
         });
}

/// Code that casts its elements to wider ones, and has no way for the last few, takes for granted
/// that there are none.
Conditions Questions::wholeVectors() const {
  Conditions conditions;
  const auto &divisions = walk.summary.divisions;
  if (llvm::any_of(divisions, [&](const Term *t) { return handlesRestOf(t); }))
    return conditions;
  for (const SymbolicAccess &access : walk.summary.accesses) {
    const std::int64_t element =
        walk.world.program.types[walk.memory.buffers.lookup(access.object).second].size;
    if (element == 0 || access.bytes <= element || access.bytes % element != 0)
      continue;
    Conditions parts = access.guards;
    parts.push_back(access.offset);
    for (const Term *size : sizesIn(parts).value_or(Conditions()))
      if (size->origins == Term::Opaque && !choosesBlock(walk.world, walk.launched, size))
        conditions.push_back(
            terms.within(terms.compute(Remainder, ir::longScalar, symbols.import(size),
                                       terms.constant(access.bytes / element)),
                         {0, 0}));
  }
  return conditions;
}

Conditions Questions::preconditions(bool trustsGrid) const {
  Conditions divisions = walk.summary.divisions;
  Conditions ofGrid;
  const auto gather = [&](const Term *term, Conditions &into) {
    forEachPart(term, [&](const Term *part) {
      if ((isOperation(part, Divide) || isOperation(part, Remainder)) && symbols.isOfSizes(part))
        into.push_back(part);
    });
  };
  for (const Term *extent : walk.shape)
    gather(extent, ofGrid);
  for (const SymbolicAccess &access : walk.summary.accesses)
    for (const Term *term :
         llvm::concat<const Term *const>(access.guards, std::array{access.offset}))
      gather(term, divisions);
  Conditions conditions;
  for (const Term *division : llvm::concat<const Term *const>(divisions, ofGrid)) {
    if (!isOperation(division, Divide) || monomialsOf(division->operands[0]).size() != 1 ||
        (!trustsGrid && llvm::is_contained(ofGrid, division)))
      continue;
    // Code that takes the rest, or also rounds up, expects that there is one.
    const auto expectsRest = [&](const Term *other) {
      return other != division && other->kind == Term::Kind::Operation &&
             other->operands[1] == division->operands[1] &&
             terms.add(other->operands[0], division->operands[0], -1)->isConstant();
    };
    if (llvm::none_of(llvm::concat<const Term *const>(divisions, ofGrid), expectsRest) &&
        !handlesRestOf(division))
      conditions.push_back(terms.within(
          terms.compute(Remainder, ir::longScalar, division->operands[0], division->operands[1]),
          {0, 0}));
  }
  for (const Term *extent : atomsIn(llvm::ArrayRef(walk.shape).take_back(3)))
    if (choosesBlock(walk.world, walk.launched, extent)) {
      const std::int64_t least = walk.shape[4] == terms.constant(1) ? limits::threadsPerWarp : 8;
      conditions.push_back(terms.either(terms.within(extent, {2 * least, 2 * least}),
                                        terms.within(extent, {4 * least, 4 * least})));
    }
  conditions.append(wholeVectors());
  // A launch that takes whole tiles for granted on every axis does so for its other sizes too.
  const auto isExact = [](const Term *extent) {
    return isOperation(extent, Divide) && extent->operands[0]->kind == Term::Kind::Atom &&
           extent->operands[1]->isConstant();
  };
  if (trustsGrid && isExact(walk.shape[0]) &&
      (isExact(walk.shape[1]) || walk.shape[1]->isConstant()))
    for (const Term *size : llvm::make_second_range(symbols.hostAtoms))
      if (size->origins != Term::ArgumentCount && walk.summary.tests(size))
        conditions.push_back(
            terms.within(terms.compute(Remainder, ir::longScalar, symbols.import(size),
                                       walk.shape[0]->operands[1]),
                         {0, 0}));
  llvm::sort(conditions, [](const Term *a, const Term *b) { return a->hash < b->hash; });
  conditions.erase(llvm::unique(conditions), conditions.end());
  return conditions;
}

llvm::SmallVector<ObjectId, 2> Questions::withOpenLayout() const {
  const auto isStride = [&](const Term *size) {
    return size->origins == Term::Opaque && !walk.heeds(size);
  };
  llvm::SmallVector<ObjectId, 2> objects;
  for (const SymbolicAccess &access : walk.summary.accesses) {
    if (access.kind == Access::Kind::Load || access.extent)
      continue;
    Conditions strides;
    for (const Monomial &monomial : monomialsOf(access.offset))
      if (!llvm::all_of(monomial.factors, [&](const Term *t) { return symbols.isOfSizes(t); }))
        for (const Term *factor : monomial.factors)
          if (const Term *size = symbols.hostAtoms.lookup(factor->hash);
              size && isStride(size) && !llvm::is_contained(strides, size)) {
            strides.push_back(size);
            break;
          }
    if (strides.size() > 1)
      objects.push_back(access.object);
  }
  return objects;
}

std::optional<Example> Questions::exampleOf(Conditions conditions, ObjectId object,
                                            bool trustsGrid) {
  const auto sizes = sizesIn(conditions);
  if (!sizes || examples.size() >= budget::replayedExamples)
    return std::nullopt;
  if (!keepRelations(*this, conditions, *sizes, object))
    return std::nullopt;
  conditions.append(preconditions(trustsGrid));
  Conditions least;
  for (const Term *size : *sizes) {
    // A size that neither the launch nor a guard heeds is taken to be as large as the code needs.
    if (size->origins != Term::ArgumentCount && !walk.heeds(size) && walk.summary.uses(size)) {
      const Interval range =
          rangeOf(symbols.import(size),
                  llvm::map_to_vector(symbols.given, [](const Term *t) { return Fact{t}; }));
      conditions.push_back(
          terms.within(symbols.import(size), {std::min(ample, range.high), ample}));
    } else if (!choosesBlock(walk.world, walk.launched, size)) {
      least.push_back(size);
    }
  }
  const auto askBelow = [&](std::int64_t cap) {
    Conditions capped = conditions;
    for (const Term *size : least)
      capped.push_back(terms.within(symbols.import(size), {1, cap}));
    return ask(std::move(capped));
  };
  Answer best;
  std::int64_t tooSmall = 0;
  for (const std::int64_t cap : llvm::ArrayRef(caps).take_front(least.empty() ? 1 : caps.size())) {
    best = askBelow(cap);
    if (!best.isImpossible())
      break;
    tooSmall = cap;
  }
  const auto largestOf = [&](const Answer &answer) {
    std::int64_t largest = 0;
    for (const Term *size : least)
      largest = std::max(largest, answer.example.valueOf(size->hash).value_or(0));
    return largest;
  };
  if (!best.isPossible())
    return std::nullopt;
  // The solver's first example is often the least already.
  for (std::int64_t cap = largestOf(best) - 1; cap > tooSmall;
       cap = std::midpoint(tooSmall, largestOf(best)))
    if (Answer smaller = askBelow(cap); smaller.isPossible())
      best = std::move(smaller);
    else
      tooSmall = cap;
  Example example;
  const Conditions bearing =
      llvm::filter_to_vector<4>(llvm::make_second_range(symbols.hostAtoms), [&](const Term *size) {
        return !walk.world.tensors->isProperty(size);
      });

  if (!areIndependent(walk.world, bearing))
    example.onlyObject = object;
  for (const Term *size : *sizes)
    example.sizes.emplace_back(size, best.example.valueOf(size->hash).value_or(1));
  for (const Term *size : llvm::make_second_range(symbols.hostAtoms)) {
    if (llvm::is_contained(*sizes, size))
      continue;
    if (const auto value = best.example.valueOf(size->hash);
        value && llvm::is_contained(replaced, symbols.import(size)))
      example.sizes.emplace_back(size, *value);
    else if (!example.onlyObject && !walk.summary.uses(size) && !walk.heeds(size))
      example.sizes.emplace_back(size, ample);
  }
  example.blocks.resize(2);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    example.blocks[0][axis] = best.example.valueOf(walk.index[axis]->hash).value_or(0);
    example.blocks[1][axis] = best.example.valueOf(mix(walk.index[axis]->hash, secondThread))
                                  .value_or(example.blocks[0][axis]);
  }
  return example;
}

void Questions::propose(const std::optional<Example> &example) {
  if (example && llvm::none_of(examples, [&](const Example &other) {
        return other.sizes == example->sizes && (!other.sizes.empty() || other == *example) &&
               other.idleGuard == example->idleGuard &&
               other.isForAlignment == example->isForAlignment &&
               other.onlyObject == example->onlyObject;
      }))
    examples.push_back(*example);
}

void Questions::assume(const Term *condition, std::string text) {
  assumed.push_back(condition);
  assumptions.insert(std::move(text));
}

} // namespace cuvet::engine
