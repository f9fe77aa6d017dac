// Asks whether two threads can meet at one address with no barrier between them.
#include "checks/engine/symbolic/Lengths.h"
#include "checks/engine/symbolic/Proof.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;
using Kind = Access::Kind;

/// Accesses that are wider than this are vectors, whose rows are taken to be whole vectors.
constexpr std::int64_t widestNumber = 8;

class Pairs {
public:
  Pairs(Questions &questions, bool isShared)
      : questions(questions), walk(questions.walk), symbols(questions.symbols),
        terms(questions.terms), isShared(isShared) {
    sameBlock = allEqual(llvm::ArrayRef(walk.index).take_front(3));
    sameThread = allEqual(llvm::ArrayRef(walk.index).take_back(3));
  }

  bool areApart(const SymbolicAccess &a, const SymbolicAccess &b) {
    const bool areAtomic = a.kind == Kind::Atomic && b.kind == Kind::Atomic;
    if (areAtomic && a.scope == Scope::Device && b.scope == Scope::Device)
      return true;
    Conditions samePhase;
    for (const auto [mine, theirs] : llvm::zip(a.phase, b.phase))
      samePhase.push_back(equal(mine, twin(theirs)));
    const Term *meetInBlock =
        areAtomic ? terms.constant(0) : terms.all({terms.negate(sameThread), terms.all(samePhase)});
    const Term *distance = terms.add(a.offset, twin(b.offset), -1);
    Conditions conditions{terms.either(terms.negate(sameBlock), meetInBlock),
                          terms.within(distance, {1 - a.bytes, b.bytes - 1})};
    if (a.value && b.value && a.bytes == b.bytes &&
        (symbols.isUniform(a.value) || symbols.isUniform(b.value)))
      conditions.push_back(
          terms.negate(terms.all({terms.within(distance, {0, 0}), equal(a.value, twin(b.value))})));
    if (llvm::is_contained(conditions, terms.constant(0)) ||
        (a.offset == b.offset && a.bytes == b.bytes && isOwnPlace(a, b)))
      return true;
    const auto subjectsOf = [](const SymbolicAccess &access) {
      return Conditions{access.offset, access.phase[0], access.phase[1], access.phase[2],
                        access.phase[3]};
    };
    conditions.append(questions.about(a, subjectsOf(a)));
    for (const Term *condition : questions.about(b, subjectsOf(b)))
      conditions.push_back(twin(condition));
    relateTwins(conditions);
    const Answer answer = questions.ask(conditions);
    const auto isPlain = [&](const Term *offset) {
      return !symbols.has(offset, Symbol::Kind::Data) &&
             !symbols.has(offset, Symbol::Kind::Private);
    };
    // A question that is too hard for all sizes may well be easy for small ones.
    if (answer.isImpossible() || !isPlain(a.offset) || !isPlain(b.offset))
      return answer.isImpossible();
    if (const std::int64_t width = std::max(a.bytes, b.bytes); width > widestNumber)
      for (const Term *size : questions.sizesIn({a.offset, b.offset}).value_or(Conditions()))
        conditions.push_back(terms.within(
            terms.compute(Remainder, ir::longScalar, symbols.import(size), terms.constant(width)),
            {0, 0}));
    questions.propose(questions.exampleOf(conditions, a.object));
    return false;
  }

private:
  const Term *twin(const Term *term) {
    return symbols.twinOf(term, Questions::secondThread, [&](const Symbol &symbol) {
      return symbol.kind != Symbol::Kind::Size && (symbol.kind != Symbol::Kind::Block || !isShared);
    });
  }

  const Term *equal(const Term *a, const Term *b) {
    return terms.compute(Equal, ir::longScalar, a, b);
  }

  const Term *allEqual(llvm::ArrayRef<const Term *> mine) {
    return terms.all(
        llvm::map_to_vector(mine, [&](const Term *term) { return equal(term, twin(term)); }));
  }

  /// Two threads that read one constant place, or are in one round of a uniform loop, get one
  /// value.
  void relateTwins(Conditions &conditions) {
    Conditions atoms;
    for (const Term *condition : conditions)
      condition->collectAtoms(atoms);
    for (const Term *atom : atoms) {
      const Symbol &symbol = symbols.of(atom);
      const Term *cause = nullptr;
      if (symbol.object)
        cause = allEqual(symbol.sources);
      else if (!symbol.rounds.empty() && symbols.isUniform(atom))
        cause = terms.all({sameBlock, allEqual(symbol.rounds)});
      if (cause && llvm::is_contained(atoms, twin(atom)))
        conditions.push_back(terms.either(terms.negate(cause), equal(atom, twin(atom))));
    }
  }

  /// Whether the offset is a number whose digits are the thread's indices and rounds, so that no
  /// two threads get the same. The lowest digit is taken off first, then the next.
  bool isOwnPlace(const SymbolicAccess &a, const SymbolicAccess &b) {
    Conditions digits;
    a.offset->collectAtoms(digits);
    llvm::erase_if(digits, [&](const Term *atom) { return twin(atom) == atom; });
    const auto isMissing = [&](const Term *index) {
      return twin(index) != index && !llvm::is_contained(digits, index);
    };
    const auto isPlain = [&](const Monomial &monomial) {
      return llvm::all_of(monomial.factors, [&](const Term *t) {
        return t->kind == Term::Kind::Atom || twin(t) == t;
      });
    };
    if (llvm::any_of(walk.index, isMissing) || !llvm::all_of(monomialsOf(a.offset), isPlain))
      return false;
    std::array eliminations{walk.eliminationOn(a.guards), walk.eliminationOn(b.guards)};
    const Term *lower = terms.constant(0);
    const auto comesNext = [&](const Term *digit) {
      const Term *weight = cofactorOf(terms, a.offset, digit);
      if (!weight || twin(weight) != weight || digit->range.low < 0 ||
          !llvm::all_of(
              eliminations,
              [&](Elimination &e) {
                return e.isAtMost(terms.add(lower, terms.constant(a.bytes)), weight);
              }))
        return false;
      lower = terms.add(lower, terms.multiply(weight, digit));
      return true;
    };
    // The indices of a thread are tried before those of its block.
    llvm::sort(digits, [&](const Term *x, const Term *y) {
      return symbols.of(x).rank < symbols.of(y).rank;
    });
    const auto weightOf = [&](const Term *digit) {
      const Term *weight = cofactorOf(terms, a.offset, digit);
      return weight ? intervalOf(weight, [](const Term *) { return Interval{1024, 1024}; }).high
                    : 0;
    };
    std::ranges::stable_sort(digits, {}, weightOf);
    return llvm::all_of(digits, comesNext);
  }

  Questions &questions;
  SymbolicWalk &walk;
  Symbols &symbols;
  Terms &terms;
  bool isShared;
  const Term *sameBlock;
  const Term *sameThread;
};

/// Data that differ keep apart only the threads that read them at different places. So each datum
/// is replaced by its place.
bool isApartIfDataDiffer(Questions &questions, SymbolicAccess store) {
  store.offset = inTermsOfData(questions, store.offset);
  // Data that differ may well agree once they are divided, clamped or narrowed.
  for (const Monomial &monomial : monomialsOf(store.offset))
    for (const Term *factor : monomial.factors)
      if (questions.symbols.has(factor, Symbol::Kind::Data) &&
          (factor->kind != Term::Kind::Atom || !questions.symbols.of(factor).object))
        return false;
  store.offset = substitute(questions.terms, store.offset, [&](const Term *part) {
    const bool isDatum =
        part->kind == Term::Kind::Atom && questions.symbols.of(part).kind == Symbol::Kind::Data;
    return isDatum ? questions.symbols.of(part).sources.front() : nullptr;
  });
  const std::size_t examples = questions.examples.size();
  const bool isApart = Pairs(questions, false).areApart(store, store);
  questions.examples.resize(examples);
  return isApart;
}

/// A size that serves only as a stride is at least what it steps over.
void assumeStride(Questions &questions, const SymbolicAccess &store) {
  SymbolicWalk &walk = questions.walk;
  Terms &terms = questions.terms;
  const auto isOnlyStride = [&](const Term *size) {
    const Term *rows = cofactorOf(terms, store.offset, size);
    return questions.symbols.isOfSizes(size) && rows && !questions.symbols.isOfSizes(rows) &&
           !walk.heeds(size) &&
           llvm::none_of(walk.summary.accesses, [&](const SymbolicAccess &access) {
             return access.extent && hasPart(access.extent, size);
           });
  };
  Conditions strides;
  store.offset->collectAtoms(strides);
  llvm::erase_if(strides, std::not_fn(isOnlyStride));
  if (strides.size() != 1 || questions.symbols.has(store.offset, Symbol::Kind::Data) ||
      questions.symbols.has(store.offset, Symbol::Kind::Private))
    return;
  const Term *rows = cofactorOf(terms, store.offset, strides[0]);
  std::int64_t unit = 0;
  for (const Monomial &monomial : monomialsOf(rows))
    unit = std::gcd(unit, monomial.coefficient);
  const Term *inRow = terms.add(store.offset, terms.multiply(rows, strides[0]), -1);
  const auto bounds =
      walk.eliminationOn(store.guards).upperBounds(terms.add(inRow, terms.constant(store.bytes)));
  const Term *width =
      bounds.empty() ? nullptr : exactQuotient(terms, bounds[0], terms.constant(unit));
  const Names &names = walk.world.names;
  if (width && !names.spell(width).empty() && !names.spell(strides[0]).empty())
    questions.assume(terms.compute(LessEqual, ir::longScalar, width, strides[0]),
                     join(names.spell(strides[0]), " >= ", names.spell(width)));
}

} // namespace

bool proveRaceFreedom(Questions &questions) {
  SymbolicWalk &walk = questions.walk;
  const Objects &objects = walk.world.objects;
  llvm::MapVector<ObjectId, llvm::SmallVector<const SymbolicAccess *>> byObject;
  const auto writes = [](const SymbolicAccess *access) { return access->kind != Kind::Load; };
  for (const SymbolicAccess &access : walk.summary.accesses)
    if (access.object && objects[access.object].space != Space::Thread)
      byObject[access.object].push_back(&access);
  bool holds = llvm::all_of(walk.summary.steering,
                            [&](const Term *test) { return questions.symbols.isUniform(test); });
  for (const auto &[object, accesses] : byObject) {
    holds &= !objects[object].isSummary;
    if (objects[object].space == Space::Unknown && byObject.size() > 1)
      questions.assumptions.insert("separate pointers do not overlap");
    if (llvm::none_of(accesses, writes))
      continue;
    if (accesses.size() == 1 && accesses[0]->kind == Kind::Store &&
        rowsOfData(questions, *accesses[0]) && !questions.symbols.isUniform(accesses[0]->offset) &&
        isApartIfDataDiffer(questions, *accesses[0])) {
      questions.assumptions.insert(
          join("the indices of ", nameOf(walk, object), " that come from data all differ"));
      continue;
    }
    for (const SymbolicAccess *access : accesses)
      if (access->kind == Kind::Store && !access->extent)
        assumeStride(questions, *access);
    Pairs pairs(questions, objects[object].space == Space::Shared);
    holds &= llvm::all_of(llvm::enumerate(accesses), [&](const auto &first) {
      return llvm::all_of(llvm::drop_begin(accesses, first.index()),
                          [&](const SymbolicAccess *second) {
                            return (!writes(first.value()) && !writes(second)) ||
                                   pairs.areApart(*first.value(), *second);
                          });
    });
  }
  return holds;
}

} // namespace cuvet::engine
