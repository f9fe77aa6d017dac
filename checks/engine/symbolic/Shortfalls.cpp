// Looks for guards that allow more than any thread comes to.
#include "checks/engine/symbolic/Proof.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// How far a guard such as `i < n` is from failing: `n - 1 - i`. Null for any other test.
const Term *roomOf(Questions &questions, const Term *guard) {
  if (guard->kind != Term::Kind::Within ||
      (guard->bounds.low > -Interval::infinity) == (guard->bounds.high < Interval::infinity))
    return nullptr;
  Terms &terms = questions.terms;
  const Term *room = guard->bounds.low > -Interval::infinity
                         ? terms.add(guard->operands[0], terms.constant(-guard->bounds.low))
                         : terms.add(terms.constant(guard->bounds.high), guard->operands[0], -1);
  bool hasIndex = false;
  bool hasSize = false;
  for (const Monomial &monomial : monomialsOf(room)) {
    const bool isOfSizes = llvm::all_of(
        monomial.factors, [&](const Term *t) { return questions.symbols.isOfSizes(t); });
    const auto isPlain = [&](const Term *t) {
      return questions.symbols.isOfSizes(t) ||
             (t->kind == Term::Kind::Atom && questions.symbols.of(t).kind <= Symbol::Kind::Round);
    };
    if (!llvm::all_of(monomial.factors, isPlain) || (!isOfSizes && monomial.coefficient > 0))
      return nullptr;
    hasIndex |= !isOfSizes;
    hasSize |= isOfSizes && !monomial.factors.empty() && monomial.coefficient > 0;
  }
  return hasIndex && hasSize ? room : nullptr;
}

/// The grid was computed from the guard's size, and yet may stop short of it.
void tryGrid(Questions &questions, const Term *room) {
  SymbolicWalk &walk = questions.walk;
  Terms &terms = questions.terms;
  const auto isInGrid = [&](const Term *atom) {
    return llvm::any_of(llvm::drop_end(walk.shape, 3),
                        [&](const Term *extent) { return hasPart(extent, atom); });
  };
  if (hasPart(room, [&](const Term *part) {
        return part->kind == Term::Kind::Atom && questions.symbols.isOfSizes(part) &&
               !isInGrid(part);
      }))
    return;
  for (const auto [index, extent] : llvm::zip(walk.index, walk.shape))
    if (!index->isConstant())
      room = substitute(terms, room, index, terms.add(extent, terms.constant(-1)));
  Conditions conditions = walk.indexLimits;
  conditions.push_back(terms.within(room, {.low = 1}));
  if (!walk.eliminationOn({}).isAtMost(room, terms.constant(0)) &&
      questions.ask(conditions).isPossible())
    questions.propose(questions.exampleOf(conditions, 0, false));
}

/// A loop over `n / 16` tiles never comes to the last few elements that a guard inside it allows.
void tryLoop(Questions &questions, const SymbolicAccess &access, std::size_t position,
             const Term *room) {
  Terms &terms = questions.terms;
  const auto outer = llvm::ArrayRef(access.guards).take_front(position);
  for (const Term *quotient : questions.walk.summary.divisions) {
    const auto *test = llvm::find_if(outer, [&](const Term *guard) {
      return guard->kind == Term::Kind::Within && hasPart(guard, quotient) &&
             questions.symbols.has(guard, Symbol::Kind::Round);
    });
    if (!isOperation(quotient, Divide) || quotient->operands[0]->kind != Term::Kind::Atom ||
        test == outer.end() || !hasPart(room, quotient->operands[0]) ||
        !questions.walk.eliminationOn(outer).isNotNegative(room))
      continue;
    // One whole tile, and one element more.
    const auto sizes = questions.sizesIn(quotient);
    if (!sizes || !quotient->operands[1]->isConstant())
      continue;
    const std::int64_t size = quotient->operands[1]->constant + 1;
    if (questions.ask({terms.within(quotient->operands[0], {size, size})}).isPossible())
      questions.propose(
          Example{{{sizes->front(), size}},
                  {},
                  {access.guardSites[position], access.guardSites[test - outer.begin()]}});
    return;
  }
}

/// A grid-stride loop makes up for a grid of `n / 256` blocks, unless that is none.
void tryEmptyGrid(Questions &questions, const Path &host, const Term *room, ir::SiteId guard) {
  SymbolicWalk &walk = questions.walk;
  Terms &terms = walk.world.terms;
  for (std::size_t axis = 0; axis < 3 && !questions.emptyGrid; ++axis) {
    const Term *extent = walk.world.calculator.termOf(walk.launched.shape[axis]);
    const Term *quotient = isOperation(extent, Minimum)
                               ? extent->operands[extent->operands[0]->isConstant() ? 1 : 0]
                               : extent;
    if (!isOperation(quotient, Divide) || quotient->type.isReal() ||
        (extent->origins & Term::Lost) != 0 || !quotient->operands[1]->isConstant() ||
        monomialsOf(quotient->operands[0]).size() != 1 || walk.index[axis]->isConstant() ||
        !hasPart(room, walk.index[axis]))
      continue;
    // The loop runs up to the very number that is divided.
    const Term *first = substitute(questions.terms, room, [&](const Term *part) {
      return part->kind == Term::Kind::Atom && !questions.symbols.isOfSizes(part)
                 ? questions.terms.constant(0)
                 : nullptr;
    });
    const Term *work = quotient->operands[0];
    if (questions.terms.add(first, questions.terms.constant(1)) != questions.symbols.import(work))
      continue;
    Facts facts = host.facts;
    facts.append({{.condition = terms.within(work, {.low = 1})},
                  {.condition = terms.within(extent, {0, 0})}});
    if (const auto scenario =
            Scenario::find(facts, {.terms = work, .defaults = false, .ordinary = 1});
        scenario && llvm::all_of(host.facts, [&](const Fact &fact) { return !fact.isLostTurn(); }))
      questions.emptyGrid = {scenario->inputsBehind(work, true), guard};
  }
}

/// Threads that return before they store to shared memory leave a hole in it for the others.
void tryReturn(Questions &questions, const SymbolicAccess &store) {
  const Conditions &survivals = questions.walk.summary.survivals;
  for (const Term *guard : store.guards)
    if (llvm::is_contained(survivals, guard) && !questions.symbols.isUniform(guard)) {
      Conditions conditions = questions.walk.indexLimits;
      conditions.push_back(questions.terms.negate(guard));
      // The thread would have stored something.
      for (const Term *other : store.guards)
        if (!llvm::is_contained(survivals, other) &&
            !questions.symbols.has(other, Symbol::Kind::Round))
          conditions.push_back(other);
      if (questions.ask(conditions).isPossible())
        return questions.propose(questions.exampleOf(conditions, store.object));
    }
}

} // namespace

void lookForShortfalls(Questions &questions, const Path &host) {
  const auto &accesses = questions.walk.summary.accesses;
  const auto fillsShared = [&](const SymbolicAccess &access) {
    return access.kind == Access::Kind::Store &&
           questions.walk.world.objects[access.object].space == Space::Shared;
  };
  if (const auto store = llvm::find_if(accesses, fillsShared); store != accesses.end())
    tryReturn(questions, *store);
  llvm::DenseSet<const Term *> seen;
  for (const SymbolicAccess &access : accesses)
    for (const auto [position, guard] : llvm::enumerate(access.guards)) {
      const Term *room = seen.insert(guard).second ? roomOf(questions, guard) : nullptr;
      if (room && questions.symbols.has(room, Symbol::Kind::Round)) {
        tryLoop(questions, access, position, room);
        tryEmptyGrid(questions, host, room, access.guardSites[position]);
      } else if (room) {
        tryGrid(questions, room);
      }
    }
}

} // namespace cuvet::engine
