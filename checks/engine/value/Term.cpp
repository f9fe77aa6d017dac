#include "checks/engine/value/Term.h"

#include "checks/engine/Budgets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <numeric>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;
using Kind = Term::Kind;

std::int64_t saturate(__int128 value) {
  return static_cast<std::int64_t>(
      std::clamp<__int128>(value, -Interval::infinity, Interval::infinity));
}

bool isFinite(std::int64_t bound) {
  return bound > -Interval::infinity && bound < Interval::infinity;
}

bool byHashOrder(const Term *a, const Term *b) { return a->hash < b->hash; }

Interval rangeOf(ir::Arithmetic operation, Interval a, Interval b) {
  if (operation == Minimum)
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
  if (operation == Maximum)
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
  if (operation == Remainder && b.low > 0 && isFinite(b.high))
    return {a.low >= 0 ? 0 : 1 - b.high, b.high - 1};
  if (operation == And && b.low >= 0)
    return {0, b.high};
  if (operation == Divide && a.low >= 0 && b.low > 0)
    return {0, isFinite(a.high) ? a.high / b.low : a.high};
  return {};
}

} // namespace

Interval Interval::plus(std::int64_t factor, Interval other) const {
  if (factor < 0)
    std::swap(other.low, other.high);
  const auto bound = [&](std::int64_t mine, std::int64_t theirs, std::int64_t unbounded) {
    return isFinite(mine) && isFinite(theirs) ? saturate(mine + (__int128{factor} * theirs))
                                              : unbounded;
  };
  return {bound(low, other.low, -infinity), bound(high, other.high, infinity)};
}

void Term::collectAtoms(llvm::SmallVectorImpl<const Term *> &atoms) const {
  if (kind == Kind::Atom && llvm::none_of(atoms, [&](const Term *t) { return t->hash == hash; }))
    atoms.push_back(this);
  for (const Term *operand : operands)
    operand->collectAtoms(atoms);
}

struct Terms::Polynomial {
  std::int64_t constant = 0;
  llvm::SmallVector<std::pair<const Term *, std::int64_t>, 4> monomials;

  bool hasOverflowed = false;

  Polynomial() = default;
  explicit Polynomial(const Term *term) { add(term, 1); }

  std::int64_t narrow(__int128 number) {
    hasOverflowed |= number <= -Interval::infinity || number >= Interval::infinity;
    return static_cast<std::int64_t>(number);
  }
  std::int64_t times(std::int64_t a, std::int64_t b) { return narrow(__int128{a} * b); }

  void add(const Term *term, std::int64_t factor) {
    if (term->kind == Kind::Sum) {
      constant = narrow(constant + __int128{times(term->constant, factor)});
      for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
        add(operand, times(coefficient, factor));
      return;
    }
    for (auto &[monomial, coefficient] : monomials)
      if (monomial->hash == term->hash) {
        coefficient = narrow(__int128{coefficient} + factor);
        return;
      }
    monomials.emplace_back(term, factor);
  }
};

const Term *Terms::intern(Term term) {
  if (term.kind != Kind::Atom) {
    term.hash = mix(static_cast<unsigned>(term.kind), static_cast<unsigned>(term.operation),
                    term.type.bytes, term.constant, term.bounds.low, term.bounds.high);
    for (const Term *operand : term.operands) {
      term.hash = mix(term.hash, operand->hash);
      term.origins |= operand->origins;
      term.size += operand->size;
    }
    for (const std::int64_t coefficient : term.coefficients)
      term.hash = mix(term.hash, coefficient);
    if (term.isCondition())
      term.range = {0, 1};
    if (term.size > budget::termNodes) {
      const Term *lost = atom(mix(term.hash, 0), Term::Lost, term.range);
      return term.isCondition() ? isTrue(lost) : lost;
    }
  }
  const Term *&known = byHash[term.hash];
  if (!known)
    known = &storage.emplace_back(std::move(term));
  return known;
}

const Term *Terms::constant(std::int64_t value) {
  const auto make = [&] {
    return intern(
        {.kind = Kind::Sum, .constant = value, .range = {saturate(value), saturate(value)}});
  };
  if (value != 0 && value != 1)
    return make();
  const Term *&known = truthValues[value];
  return known ? known : known = make();
}

const Term *Terms::atom(std::uint64_t identity, Term::Origin origin, Interval range,
                        ir::SiteId site) {
  return intern({.origins = origin, .site = site, .hash = identity, .range = range});
}

const Term *Terms::sum(Polynomial polynomial) {
  if (isExact && polynomial.hasOverflowed)
    return atom(mix(++overflows, 25), Term::Lost);
  auto &monomials = polynomial.monomials;
  llvm::erase_if(monomials, [](const auto &monomial) { return monomial.second == 0; });
  if (monomials.size() == 1 && monomials[0].second == 1 && polynomial.constant == 0)
    return monomials[0].first;
  llvm::sort(monomials, [](const auto &a, const auto &b) { return byHashOrder(a.first, b.first); });
  const std::int64_t start = saturate(polynomial.constant);
  Term term{.kind = Kind::Sum, .constant = polynomial.constant, .range = {start, start}};
  for (const auto &[monomial, coefficient] : monomials) {
    term.operands.push_back(monomial);
    term.coefficients.push_back(coefficient);
    term.range = term.range.plus(coefficient, monomial->range);
  }
  return intern(std::move(term));
}

const Term *Terms::add(const Term *a, const Term *b, std::int64_t factor) {
  Polynomial polynomial(a);
  polynomial.add(b, factor);
  return sum(std::move(polynomial));
}

const Term *Terms::multiply(const Term *a, const Term *b) {
  const Polynomial left(a);
  const Polynomial right(b);
  Polynomial result;
  result.add(b, left.constant);
  for (const auto &[x, timesX] : left.monomials) {
    result.add(x, result.times(timesX, right.constant));
    for (const auto &[y, timesY] : right.monomials) {
      Term product{.kind = Kind::Product};
      for (const Term *factor : {x, y})
        if (factor->kind == Kind::Product)
          product.operands.append(factor->operands);
        else
          product.operands.push_back(factor);
      llvm::sort(product.operands, byHashOrder);
      if (llvm::all_of(product.operands, [](const Term *t) { return t->range.low >= 0; }))
        product.range.low = 0;
      result.add(intern(std::move(product)), result.times(timesX, timesY));
    }
  }
  return sum(std::move(result));
}

const Term *Terms::opaque(ir::Arithmetic operation, ir::Scalar type, const Term *a, const Term *b) {
  Term term{.kind = Kind::Operation, .operation = operation, .type = type, .operands = {a, b}};
  if (!type.isReal())
    term.range = rangeOf(operation, a->range, b->range);
  return intern(std::move(term));
}

const Term *Terms::divide(const Term *a, std::int64_t divisor, ir::Arithmetic operation) {
  Polynomial quotient(a);
  bool exact = quotient.constant % divisor == 0;
  quotient.constant /= divisor;
  for (auto &[monomial, coefficient] : quotient.monomials) {
    exact &= coefficient % divisor == 0;
    coefficient /= divisor;
  }
  if (!exact)
    return opaque(operation, ir::longScalar, a, constant(divisor));
  return operation == Divide ? sum(std::move(quotient)) : constant(0);
}

const Term *Terms::compute(ir::Arithmetic operation, ir::Scalar type, const Term *a,
                           const Term *b) {
  if (type.isReal()) {
    const Term *result = opaque(operation, type, a, b);
    return ir::isComparison(operation) ? isTrue(result) : result;
  }
  const bool isShift = b->isConstant() && b->constant >= 0 && b->constant < 62;
  switch (operation) {
  case Add:
    return add(a, b);
  case Subtract:
    return add(a, b, -1);
  case Multiply:
    return multiply(a, b);
  case Divide:
  case Remainder:
    if (b->isConstant() && b->constant > 0)
      return divide(a, b->constant, operation);
    break;
  case ShiftLeft:
    if (isShift)
      return multiply(a, constant(std::int64_t{1} << b->constant));
    break;
  case ShiftRight:
    if (isShift)
      return divide(a, std::int64_t{1} << b->constant, Divide);
    break;
  case And:
    if (a->isCondition() && b->isCondition())
      return all({a, b});
    break;
  case Or:
    if (a->isCondition() && b->isCondition())
      return either(a, b);
    break;
  case Equal:
    return within(add(a, b, -1), {0, 0});
  case NotEqual:
    return isTrue(add(a, b, -1));
  case Less:
    return within(add(a, b, -1), {.high = -1});
  case LessEqual:
    return within(add(a, b, -1), {.high = 0});
  default:
    break;
  }
  return opaque(operation, ir::longScalar, a, b);
}

const Term *Terms::select(const Term *condition, const Term *a, const Term *b) {
  if (condition->isConstant() || a->hash == b->hash)
    return condition->constant != 0 ? a : b;
  const auto isBoolean = [](const Term *t) {
    return t->isCondition() || (t->isConstant() && Interval{0, 1}.contains(t->range));
  };
  if (isBoolean(a) && isBoolean(b))
    return either(all({condition, a}), all({negate(condition), b}));
  return intern(
      {.kind = Kind::Select,
       .range = {std::min(a->range.low, b->range.low), std::max(a->range.high, b->range.high)},
       .operands = {condition, a, b}});
}

const Term *Terms::within(const Term *term, Interval bounds) {
  if (bounds.intersect(term->range).isEmpty())
    return constant(0);
  if (bounds.contains(term->range))
    return constant(1);
  if (term->isCondition())
    return bounds.low == 1 ? term : negate(term);
  if (term->kind == Kind::Select && term->operands[1]->isConstant() &&
      term->operands[2]->isConstant())
    return select(term->operands[0], within(term->operands[1], bounds),
                  within(term->operands[2], bounds));

  // Move the constant and the common factor into the bounds, so that `4 * n > 8` and `n >= 3`
  // become one condition on `n`.
  Polynomial core(term);
  std::int64_t factor = 0;
  for (const auto &[monomial, coefficient] : core.monomials)
    factor = std::gcd(factor, saturate(coefficient));
  if (core.monomials.front().second < 0)
    factor = -factor;
  if (factor == 1 && core.constant == 0)
    return intern({.kind = Kind::Within, .bounds = bounds, .operands = {term}});
  const std::int64_t shift = saturate(core.constant);
  // A bound as large as LONG_MAX would read as no bound, and the condition as always true.
  if (!isFinite(shift))
    return within(atom(mix(term->hash, 0), Term::Lost), bounds);
  bounds = Interval{0, 0}.plus(factor < 0 ? -1 : 1, bounds.plus(-1, {shift, shift}));
  if (isFinite(bounds.low))
    bounds.low = llvm::divideCeilSigned(bounds.low, std::abs(factor));
  if (isFinite(bounds.high))
    bounds.high = llvm::divideFloorSigned(bounds.high, std::abs(factor));
  core.constant = 0;
  for (auto &[monomial, coefficient] : core.monomials)
    coefficient = saturate(coefficient) / factor;
  return within(sum(std::move(core)), bounds);
}

const Term *Terms::negate(const Term *condition) {
  if (condition->isConstant())
    return constant(condition->constant == 0 ? 1 : 0);
  if (condition->kind == Kind::Not)
    return condition->operands[0];
  const Interval bounds = condition->bounds;
  if (condition->kind != Kind::Within || (isFinite(bounds.low) && isFinite(bounds.high)))
    return intern({.kind = Kind::Not, .operands = {condition}});
  return intern({.kind = Kind::Within,
                 .bounds = isFinite(bounds.low) ? Interval{.high = bounds.low - 1}
                                                : Interval{.low = bounds.high + 1},
                 .operands = {condition->operands[0]}});
}

const Term *Terms::all(llvm::ArrayRef<const Term *> conditions) {
  Term term{.kind = Kind::All};
  for (const Term *condition : conditions) {
    if (condition->isConstant() && condition->constant == 0)
      return condition;
    if (condition->kind == Kind::All)
      term.operands.append(condition->operands);
    else if (!condition->isConstant())
      term.operands.push_back(condition);
  }
  llvm::sort(term.operands, byHashOrder);
  const auto same = [](const Term *a, const Term *b) { return a->hash == b->hash; };
  term.operands.erase(llvm::unique(term.operands, same), term.operands.end());
  if (term.operands.size() < 2)
    return term.operands.empty() ? constant(1) : term.operands[0];
  for (const Term *operand : term.operands)
    if (llvm::binary_search(term.operands, negate(operand), byHashOrder))
      return constant(0);
  // `a and not (a and b)` is `a and not b`, which lets the three ways through `a && b` cancel.
  const auto isStated = [&](const Term *t) {
    return llvm::binary_search(term.operands, t, byHashOrder);
  };
  for (const Term *&operand : term.operands)
    if (operand->kind == Kind::Not && operand->operands[0]->kind == Kind::All &&
        llvm::any_of(operand->operands[0]->operands, isStated)) {
      operand = negate(all(llvm::to_vector(
          llvm::make_filter_range(operand->operands[0]->operands, std::not_fn(isStated)))));
      return all(term.operands);
    }
  return intern(std::move(term));
}

} // namespace cuvet::engine
