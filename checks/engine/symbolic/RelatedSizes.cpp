#include "checks/engine/symbolic/RelatedSizes.h"

#include "checks/engine/host/Tensors.h"
#include "checks/engine/symbolic/Lengths.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// With more, there are too many ways to pair them.
constexpr std::size_t mostSides = 3;

bool mayBeRelated(const Names &names, const Term *atom) {
  return atom->origins != Term::ArgumentCount && !names.of(atom).isFree;
}

const Term *equal(Questions &questions, const Term *a, const Term *b) {
  return questions.terms.compute(Equal, ir::longScalar, a, b);
}

Conditions without(Conditions sizes, const Conditions &others) {
  llvm::erase_if(sizes, [&](const Term *size) { return llvm::is_contained(others, size); });
  return sizes;
}

/// The sizes that each buffer's length is a product of.
class Sides {
public:
  explicit Sides(const Questions &questions) {
    for (const SymbolicAccess &access : questions.walk.summary.accesses) {
      const Term *bytes = access.extent ? access.extent : questions.lengths.lookup(access.object);
      if (!bytes || !access.object || !byObject.try_emplace(access.object).second)
        continue;
      for (const Monomial &monomial : monomialsOf(bytes))
        for (const Term *factor : monomial.factors)
          if (factor->kind == Term::Kind::Atom &&
              !llvm::is_contained(byObject[access.object], factor))
            byObject[access.object].push_back(factor);
    }
  }

  [[nodiscard]] Conditions of(ObjectId object) const { return byObject.lookup(object); }

  [[nodiscard]] bool areOfOneBuffer(llvm::ArrayRef<const Term *> sizes) const {
    return llvm::any_of(llvm::make_second_range(byObject), [&](const Conditions &sides) {
      return without(Conditions(sizes), sides).empty();
    });
  }

private:
  llvm::MapVector<ObjectId, Conditions> byObject;
};

/// The sizes that the guards of an object's accesses compare an index with. A loop's step is none.
Conditions boundsOf(const Questions &questions, ObjectId object) {
  const auto withoutGrid = [&](const Term *guard) {
    for (const Term *extent : llvm::drop_end(questions.walk.shape, 3))
      if (extent->kind == Term::Kind::Operation)
        guard = substitute(questions.terms, guard, extent, questions.terms.constant(1));
    return guard;
  };
  Conditions sizes;
  for (const SymbolicAccess &access : questions.walk.summary.accesses)
    if (access.object == object)
      for (const Term *guard : access.guards)
        if (!questions.symbols.isOfSizes(guard))
          withoutGrid(guard)->collectAtoms(sizes);
  llvm::erase_if(sizes, [&](const Term *atom) { return !questions.symbols.isOfSizes(atom); });
  return sizes;
}

/// One size that is only a buffer's side, and the bound that it is taken to equal.
using Pairing = llvm::SmallVector<std::pair<const Term *, const Term *>, mostSides>;

const Term *paired(Terms &terms, const Term *term, const Pairing &pairing) {
  for (const auto &[side, bound] : pairing)
    term = substitute(terms, term, side, bound);
  return term;
}

/// Returns the first way to give each side a bound of its own that `isEnough` accepts.
std::optional<Pairing> findPairing(llvm::ArrayRef<const Term *> unpaired, const Conditions &bounds,
                                   const Sides &sides,
                                   llvm::function_ref<bool(const Pairing &)> isEnough,
                                   const Pairing &begun = {}) {
  if (unpaired.empty())
    return isEnough(begun) ? std::optional(begun) : std::nullopt;
  for (const Term *bound : bounds) {
    if (sides.areOfOneBuffer({unpaired.front(), bound}) ||
        llvm::is_contained(llvm::make_second_range(begun), bound))
      continue;
    Pairing further = begun;
    further.emplace_back(unpaired.front(), bound);
    if (auto found = findPairing(unpaired.drop_front(), bounds, sides, isEnough, further))
      return found;
  }
  return std::nullopt;
}

/// Whether the buffer's length is what the access needs, once the sides are their bounds. That is
/// so for one order of the sides only.
bool fits(Questions &questions, const SymbolicAccess &access, const Pairing &pairing) {
  Terms &terms = questions.terms;
  const Term *end = terms.add(access.offset, terms.constant(access.bytes));

  return questions.walk.eliminationOn(access.guards)
      .isAtMost(paired(terms, end, pairing), paired(terms, access.extent, pairing));
}

/// From here on all accesses speak of the bounds alone.
void replaceSides(Questions &questions, const Pairing &pairing) {
  for (SymbolicAccess &access : questions.walk.summary.accesses) {
    access.offset = paired(questions.terms, access.offset, pairing);
    access.extent = access.extent ? paired(questions.terms, access.extent, pairing) : nullptr;
    for (const Term *&guard : access.guards)
      guard = paired(questions.terms, guard, pairing);
  }
  llvm::append_range(questions.replaced, llvm::make_first_range(pairing));
}

void agree(Questions &questions, const SymbolicAccess &access, const Pairing &pairing) {
  const Names &names = questions.walk.world.names;
  replaceSides(questions, pairing);
  for (const auto &[side, bound] : pairing) {
    const std::string name = names.spell(side);

    questions.assume(equal(questions, side, bound),
                     name.empty() ? describeLength(questions.walk, access.object, access.extent)
                                  : join(name, " == ", names.spell(bound)));
  }
}

/// It is only ever compared with constants.
bool isMode(const Questions &questions, const Conditions &conditions, const Term *size) {
  const auto isOtherAtom = [&](const Term *part) {
    return part->kind == Term::Kind::Atom && part != size;
  };
  const auto hasIt = [&](const Term *term) { return term && hasPart(term, size); };
  const auto relatesIt = [&](const Term *part) {
    return part->kind == Term::Kind::Within && hasIt(part) && hasPart(part, isOtherAtom);
  };
  return llvm::none_of(conditions, [&](const Term *c) { return hasPart(c, relatesIt); }) &&
         llvm::none_of(questions.walk.shape, hasIt) &&
         llvm::none_of(questions.walk.summary.accesses, [&](const SymbolicAccess &access) {
           return hasIt(access.offset) || hasIt(access.extent);
         });
}

/// The grid divides by it and rounds up, so it need not go with any other size.
bool isStep(const Questions &questions, const Term *size) {
  return llvm::any_of(questions.walk.shape, [&](const Term *extent) {
    return hasPart(extent, [&](const Term *part) {
      return isOperation(part, Divide) && part->operands[1] == size &&
             part->operands[0]->constant == -1 && hasPart(part->operands[0], size);
    });
  });
}

} // namespace

bool areIndependent(const World &world, llvm::ArrayRef<const Term *> atoms) {
  const Names &names = world.names;
  const auto isSize = [](const Term *atom) { return atom->origins != Term::ArgumentCount; };
  return llvm::none_of(atoms, [](const Term *atom) { return atom->origins == Term::Lost; }) &&
         (llvm::none_of(atoms, [&](const Term *atom) { return mayBeRelated(names, atom); }) ||
          llvm::count_if(atoms, isSize) == 1 || world.tensors->areOfOneShape(atoms));
}

void assumeAgreements(Questions &questions) {
  const Names &names = questions.walk.world.names;
  Sides sides(questions);
  const auto isGiven = [&](const Term *size) {
    const Term *atom = questions.symbols.hostAtoms.lookup(size->hash);
    return atom && atom->origins == Term::Opaque && mayBeRelated(names, atom) &&
           sides.areOfOneBuffer(size);
  };
  llvm::DenseSet<ObjectId> seen;
  for (const SymbolicAccess &access : questions.walk.summary.accesses) {
    if (!access.object || !access.extent || !seen.insert(access.object).second)
      continue;
    const Conditions own = sides.of(access.object);
    const Conditions tested = boundsOf(questions, access.object);
    const Conditions unpaired = without(own, tested);
    const Conditions bounds =
        llvm::filter_to_vector<4>(without(tested, own), [&](const Term *size) {
          return isGiven(size) && !names.spell(size).empty();
        });
    if (unpaired.empty() || unpaired.size() > mostSides || bounds.size() > 2 * mostSides ||
        !llvm::all_of(unpaired, isGiven) || fits(questions, access, {}))
      continue;
    if (const auto pairing = findPairing(unpaired, bounds, sides, [&](const Pairing &tried) {
          return fits(questions, access, tried);
        })) {
      agree(questions, access, *pairing);
      sides = Sides(questions);
    }
  }
}

bool keepRelations(Questions &questions, Conditions &conditions, llvm::ArrayRef<const Term *> sizes,
                   ObjectId object) {
  const World &world = questions.walk.world;
  Conditions related;
  for (const Term *size : sizes)
    if (const Term *own = questions.symbols.import(size); mayBeRelated(world.names, size) &&
                                                          !isMode(questions, conditions, own) &&
                                                          !isStep(questions, own))
      related.push_back(own);
  // A block whose size comes from out of sight may be meant to fit the tile.
  const auto shapesBlock = [&](const Term *size) {
    return llvm::any_of(llvm::drop_begin(questions.walk.shape, 3),
                        [&](const Term *extent) { return hasPart(extent, size); });
  };
  if (world.objects[object].space == Space::Shared && llvm::any_of(related, shapesBlock))
    return false;
  const Sides sides(questions);
  if (areIndependent(world, sizes) || related.empty() || sides.areOfOneBuffer(related))
    return true;
  // The guards speak of this buffer's own sides, so it needs no other buffer's to agree with them.
  if (llvm::all_of(related, [&](const Term *size) { return sides.areOfOneBuffer(size); }) &&
      !sides.of(object).empty() && without(sides.of(object), boundsOf(questions, object)).empty())
    return true;
  Conditions equalities;
  for (const Term *size : llvm::drop_begin(related))
    equalities.push_back(equal(questions, size, related.front()));
  // Where the host's own tests rule out equal sizes, the code does not rely on those. Any other
  // relation can matter only for the length of a buffer.
  if ((!object || world.objects[object].space == Space::Shared) && !equalities.empty() &&
      questions.ask(equalities).isImpossible())
    return true;
  conditions.append(equalities);
  // No relation among the sizes of buffers keeps threads apart in a fixed tile.
  if (world.program.variables[world.objects[object].variable].storage ==
      ir::Variable::Storage::Shared)
    return true;
  // If the code is right for equal round sizes, equal ones do not break what it relies on.
  Conditions round = conditions;
  round.push_back(questions.terms.within(related.front(), {Questions::ample, Questions::ample}));
  return questions.ask(round).isImpossible();
}

} // namespace cuvet::engine
