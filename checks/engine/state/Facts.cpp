#include "checks/engine/state/Facts.h"

#include "checks/engine/value/Algebra.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {
namespace {

using Kind = Term::Kind;

/// Visits the facts' conditions, taking conjunctions apart.
template <typename Visitor> void forEachCondition(llvm::ArrayRef<Fact> facts, Visitor visit) {
  for (const Fact &fact : facts)
    if (fact.condition->kind == Kind::All)
      llvm::for_each(fact.condition->operands, visit);
    else
      visit(fact.condition);
}

} // namespace

const Term *subjectOf(const Term *condition) {
  while (condition->kind == Kind::Not || condition->kind == Kind::Within)
    condition = condition->operands[0];
  return condition;
}

Interval rangeOf(const Term *term, llvm::ArrayRef<Fact> facts) {
  Interval range = term->range;
  if (facts.empty())
    return range;
  if (term->kind == Kind::Sum) {
    Interval sum{term->constant, term->constant};
    for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
      sum = sum.plus(coefficient, rangeOf(operand, facts));
    range = range.intersect(sum);
  } else if (term->kind == Kind::Select) {
    if (const auto chosen = decide(term->operands[0], facts))
      range = rangeOf(term->operands[*chosen ? 1 : 2], facts);
  } else if (term->isCondition()) {
    if (const auto holds = decide(term, facts))
      return *holds ? Interval{1, 1} : Interval{0, 0};
  }
  llvm::SmallVector<std::int64_t> excluded;
  forEachCondition(facts, [&](const Term *condition) {
    if (subjectOf(condition)->hash != term->hash)
      return;
    if (condition->kind == Kind::Within)
      range = range.intersect(condition->bounds);
    else if (condition->kind == Kind::Not && condition->operands[0]->bounds.isPoint())
      excluded.push_back(condition->operands[0]->bounds.low);
  });
  while (llvm::is_contained(excluded, range.low))
    ++range.low;
  while (llvm::is_contained(excluded, range.high))
    --range.high;
  return range;
}

std::optional<bool> decide(const Term *condition, llvm::ArrayRef<Fact> facts) {
  if (condition->isConstant())
    return condition->constant != 0;
  std::optional<bool> stated;
  forEachCondition(facts, [&](const Term *known) {
    if (known->hash == condition->hash)
      stated = true;
    else if (known->kind == Kind::Not && known->operands[0]->hash == condition->hash)
      stated = false;
  });
  if (stated || facts.empty())
    return stated;

  if (condition->kind == Kind::Not) {
    const auto inner = decide(condition->operands[0], facts);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (condition->kind == Kind::All) {
    std::optional<bool> result = true;
    for (const Term *operand : condition->operands) {
      const auto holds = decide(operand, facts);
      if (holds == false)
        return false;
      if (!holds)
        result.reset();
    }
    return result;
  }
  const Interval range = rangeOf(condition->operands[0], facts);
  if (range.intersect(condition->bounds).isEmpty())
    return false;
  return condition->bounds.contains(range) ? std::optional(true) : std::nullopt;
}

llvm::SmallVector<const Term *> equationsIn(llvm::ArrayRef<Fact> facts) {
  llvm::SmallVector<const Term *> equations;
  for (const Fact &fact : facts)
    for (const Term *part : fact.condition->kind == Term::Kind::All
                                ? llvm::ArrayRef(fact.condition->operands)
                                : llvm::ArrayRef(fact.condition))
      if (part->kind == Term::Kind::Within && part->bounds.isPoint() &&
          (part->origins & Term::Lost) == 0)
        equations.push_back(part);
  return equations;
}

llvm::SmallVector<const Term *, 2> solvableIn(const Term *equation) {
  const auto monomials = monomialsOf(equation->operands[0]);
  llvm::SmallVector<const Term *, 2> atoms;
  for (const Monomial &monomial : monomials) {
    const Term *atom = monomial.factors.size() == 1 ? monomial.factors[0] : nullptr;
    const auto hasIt = [&](const Monomial &other) {
      return llvm::any_of(other.factors, [&](const Term *factor) { return hasPart(factor, atom); });
    };
    if (atom && atom->kind == Term::Kind::Atom && atom->origins == Term::Opaque &&
        std::abs(monomial.coefficient) == 1 && llvm::count_if(monomials, hasIt) == 1)
      atoms.push_back(atom);
  }
  return atoms;
}

} // namespace cuvet::engine
