#include "checks/engine/solver/Elimination.h"

#include "checks/engine/Budgets.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;
using Kind = Term::Kind;

constexpr std::size_t mostBounds = 8;

} // namespace

Elimination::Elimination(Terms &terms, llvm::ArrayRef<const Term *> facts, Rank rankOfAtom)
    : terms(terms), rankOfAtom(rankOfAtom) {
  for (const Term *fact : facts)
    assume(fact);
}

void Elimination::assume(const Term *condition) {
  if (condition->kind == Kind::All) {
    for (const Term *part : condition->operands)
      assume(part);
  } else if (condition->kind == Kind::Within) {
    const auto [low, high] = condition->bounds;
    if (low > -Interval::infinity)
      addSlack(terms.add(condition->operands[0], terms.constant(-low)));
    if (high < Interval::infinity)
      addSlack(terms.add(terms.constant(high), condition->operands[0], -1));
  } else if (condition->kind == Kind::Not && condition->operands[0]->kind == Kind::Within) {
    const Term *subject = condition->operands[0]->operands[0];
    const Interval excluded = condition->operands[0]->bounds;
    if (subject->range.low >= excluded.low)
      assume(terms.within(subject, {.low = excluded.high + 1}));
    else if (subject->range.high <= excluded.high)
      assume(terms.within(subject, {.high = excluded.low - 1}));
  }
}

void Elimination::addSlack(const Term *amount) {
  if (amount->isConstant() || slacks.size() >= budget::eliminationSteps)
    return;
  slacks.push_back({amount, leaderOf(amount)});
  // What is below a minimum is below both of its operands.
  for (const Monomial &monomial : monomialsOf(amount))
    if (monomial.factors.size() == 1 &&
        isOperation(monomial.factors[0], monomial.coefficient > 0 ? Minimum : Maximum)) {
      for (const Term *operand : monomial.factors[0]->operands)
        addSlack(
            terms.add(amount, terms.add(operand, monomial.factors[0], -1), monomial.coefficient));
      return;
    }
}

std::uint32_t Elimination::rankOf(const Term *term) const {
  std::uint32_t rank = term->kind == Kind::Atom ? rankOfAtom(term) : 0;
  for (const Term *operand : term->operands)
    rank = std::max(rank, rankOf(operand));
  return rank;
}

const Term *Elimination::leaderOf(const Term *term) const {
  const Term *leader = nullptr;
  std::tuple<std::uint32_t, std::uint32_t, bool, std::uint64_t> best;
  for (const Monomial &monomial : monomialsOf(term))
    for (const Term *factor : monomial.factors)
      if (const decltype(best) key(rankOf(factor), factor->size, isOperation(factor, Remainder),
                                   factor->hash);
          !leader || key > best) {
        leader = factor;
        best = key;
      }
  return leader;
}

llvm::SmallVector<const Term *> Elimination::slacksOf(const Term *factor) {
  llvm::SmallVector<const Term *> amounts;
  const auto atMost = [&](const Term *a, const Term *b) { amounts.push_back(terms.add(b, a, -1)); };
  if (isOperation(factor, Minimum) || isOperation(factor, Maximum)) {
    for (const Term *operand : factor->operands)
      factor->operation == Minimum ? atMost(factor, operand) : atMost(operand, factor);
  } else if ((isOperation(factor, Divide) || isOperation(factor, Remainder)) &&
             llvm::all_of(factor->operands, [&](const Term *t) {
               return isNotPositive(terms.add(terms.constant(0), t, -1));
             })) {
    // A division by zero has no defined result, so the divisor is taken to be positive.
    const Term *dividend = factor->operands[0];
    const Term *divisor = factor->operands[1];
    const Term *largestRest = terms.add(divisor, terms.constant(-1));
    const Term *quotient = terms.compute(Divide, ir::longScalar, dividend, divisor);
    const Term *rest = terms.add(dividend, terms.multiply(quotient, divisor), -1);
    if (factor->operation == Remainder) {
      atMost(factor, largestRest);
      atMost(factor, rest);
      atMost(rest, factor);
    } else {
      llvm::SmallVector<const Term *> bounds;
      if (rankOf(dividend) > 0 && rankOf(divisor) == 0)
        collectBounds(dividend, bounds);
      for (const Term *bound : llvm::ArrayRef(bounds).take_front(2)) {
        const Term *whole = exactQuotient(terms, terms.add(bound, terms.constant(1)), divisor);
        atMost(factor, whole ? terms.add(whole, terms.constant(-1))
                             : terms.compute(Divide, ir::longScalar, bound, divisor));
      }
      atMost(terms.constant(0), rest);
      atMost(factor, dividend);
      atMost(rest, largestRest);
    }
    atMost(terms.constant(0), factor);
  }
  if (factor->range.low > -Interval::infinity)
    atMost(terms.constant(factor->range.low), factor);
  if (factor->range.high < Interval::infinity)
    atMost(factor, terms.constant(factor->range.high));
  return amounts;
}

llvm::SmallVector<Elimination::Case, 2> Elimination::casesOf(const Term *factor) {
  const auto &operands = factor->operands;
  if (factor->kind == Kind::Select)
    return {{operands[0], operands[1]}, {terms.negate(operands[0]), operands[2]}};
  if (!isOperation(factor, Minimum) && !isOperation(factor, Maximum))
    return {};
  const Term *isLess = terms.compute(Less, ir::longScalar, operands[0], operands[1]);
  const bool isMaximum = factor->operation == Maximum;
  return {{isLess, operands[isMaximum]}, {terms.negate(isLess), operands[!isMaximum]}};
}

bool Elimination::relax(const Term *term, const Term *factor,
                        llvm::function_ref<bool(const Term *)> accept) {
  const Term *cofactor = cofactorOf(terms, term, factor);
  if (!cofactor)
    return false;
  const auto trade = [&](const Term *slack) {
    const Term *own = cofactorOf(terms, slack, factor);
    const Term *negated = own ? exactQuotient(terms, cofactor, own) : nullptr;
    return negated && isNotPositive(negated) &&
           accept(terms.add(term, terms.multiply(negated, slack), -1));
  };
  // The list grows and shrinks while cases are tried.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t index = 0, count = slacks.size(); index < count; ++index)
    if (slacks[index].leader->hash == factor->hash && trade(slacks[index].amount))
      return true;
  return llvm::any_of(slacksOf(factor), trade);
}

bool Elimination::isNotPositive(const Term *term) {
  if (term->range.high <= 0 || term->isConstant() || ++steps > budget::eliminationSteps)
    return term->range.high <= 0;
  const Term *factor = leaderOf(term);
  if (relax(term, factor, [&](const Term *bound) { return isNotPositive(bound); }))
    return true;
  const auto cases = casesOf(factor);
  return !cases.empty() && llvm::all_of(cases, [&](const Case &each) {
    const std::size_t before = slacks.size();
    assume(each.condition);
    const bool holds = isNotPositive(substitute(terms, term, factor, each.value));
    slacks.truncate(before);
    return holds;
  });
}

void Elimination::collectBounds(const Term *term, llvm::SmallVectorImpl<const Term *> &bounds) {
  if (rankOf(term) == 0) {
    if (!llvm::is_contained(bounds, term))
      bounds.push_back(term);
    return;
  }
  if (++steps > budget::eliminationSteps)
    return;
  const Term *factor = leaderOf(term);
  const std::size_t found = bounds.size();
  relax(term, factor, [&](const Term *bound) {
    collectBounds(bound, bounds);
    return bounds.size() >= mostBounds;
  });
  if (bounds.size() > found)
    return;
  const Term *largest = nullptr;
  for (const Case &each : casesOf(factor)) {
    const std::size_t before = slacks.size();
    assume(each.condition);
    llvm::SmallVector<const Term *> own;
    collectBounds(substitute(terms, term, factor, each.value), own);
    slacks.truncate(before);
    if (own.empty())
      return;
    if (!largest || isNotPositive(terms.add(largest, own[0], -1)))
      largest = own[0];
    else if (!isNotPositive(terms.add(own[0], largest, -1)))
      largest = terms.compute(Maximum, ir::longScalar, largest, own[0]);
  }
  if (largest)
    bounds.push_back(largest);
}

bool Elimination::isAtMost(const Term *a, const Term *b) {
  steps = 0;
  return isNotPositive(terms.add(a, b, -1));
}

llvm::SmallVector<const Term *> Elimination::upperBounds(const Term *term) {
  steps = 0;
  llvm::SmallVector<const Term *> bounds;
  collectBounds(term, bounds);
  return bounds;
}

} // namespace cuvet::engine
