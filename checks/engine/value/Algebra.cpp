#include "checks/engine/value/Algebra.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet::engine {
namespace {

using Kind = Term::Kind;

const Term *termOf(Terms &terms, const Monomial &monomial) {
  const Term *product = terms.constant(monomial.coefficient);
  for (const Term *factor : monomial.factors)
    product = terms.multiply(product, factor);
  return product;
}

bool cancel(Monomial &monomial, const Term *factor) {
  const auto *found =
      llvm::find_if(monomial.factors, [&](const Term *t) { return t->hash == factor->hash; });
  if (found == monomial.factors.end())
    return false;
  monomial.factors.erase(found);
  return true;
}

const Term *quotientOf(Terms &terms, Monomial dividend, const Monomial &divisor) {
  if (dividend.coefficient == INT64_MIN || dividend.coefficient % divisor.coefficient != 0 ||
      !llvm::all_of(divisor.factors, [&](const Term *factor) { return cancel(dividend, factor); }))
    return nullptr;
  dividend.coefficient /= divisor.coefficient;
  return termOf(terms, dividend);
}

Interval productOf(Interval a, Interval b) {
  const auto times = [](std::int64_t x, std::int64_t y) {
    return static_cast<std::int64_t>(
        std::clamp<__int128>(__int128{x} * y, -Interval::infinity, Interval::infinity));
  };
  const auto [low, high] = std::minmax(
      {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
  return {low, high};
}

Interval intervalOfOperation(ir::Arithmetic operation, Interval a, Interval b) {
  using enum ir::Arithmetic;
  if (operation == Minimum)
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
  if (operation == Maximum)
    return {std::max(a.low, b.low), std::max(a.high, b.high)};
  const std::int64_t largest = std::max(-a.low, a.high);
  if (operation != Divide && operation != Remainder)
    return {};
  if (b.low < 0 || largest >= Interval::infinity)
    return {a.low >= 0 && b.low >= 0 ? 0 : -largest, largest};
  const std::int64_t most =
      operation == Divide ? largest / std::max<std::int64_t>(b.low, 1) : std::min(largest, b.high);
  return {a.low >= 0 ? 0 : -most, most};
}

} // namespace

const Term *substitute(Terms &terms, const Term *term,
                       llvm::function_ref<const Term *(const Term *)> replace) {
  if (const Term *replacement = replace(term))
    return replacement;
  const auto operands = llvm::map_to_vector<4>(
      term->operands, [&](const Term *t) { return substitute(terms, t, replace); });
  const Term *result = nullptr;
  switch (term->kind) {
  case Kind::Atom:
    return terms.atom(term->hash, static_cast<Term::Origin>(term->origins), term->range,
                      term->site);
  case Kind::Sum:
    result = terms.constant(term->constant);
    for (const auto [operand, coefficient] : llvm::zip(operands, term->coefficients))
      result = terms.add(result, operand, coefficient);
    return result;
  case Kind::Product:
    result = terms.constant(1);
    for (const Term *operand : operands)
      result = terms.multiply(result, operand);
    return result;
  case Kind::Operation:
    return terms.compute(term->operation, term->type, operands[0], operands[1]);
  case Kind::Select:
    return terms.select(operands[0], operands[1], operands[2]);
  case Kind::Within:
    return terms.within(operands[0], term->bounds);
  case Kind::Not:
    return terms.negate(operands[0]);
  case Kind::All:
    break;
  }
  return terms.all(operands);
}

const Term *substitute(Terms &terms, const Term *term, const Term *part, const Term *replacement) {
  return substitute(terms, term,
                    [&](const Term *t) { return t->hash == part->hash ? replacement : nullptr; });
}

bool hasPart(const Term *term, llvm::function_ref<bool(const Term *)> test) {
  return test(term) ||
         llvm::any_of(term->operands, [&](const Term *t) { return hasPart(t, test); });
}

bool hasPart(const Term *term, const Term *part) {
  return hasPart(term, [&](const Term *t) { return t->hash == part->hash; });
}

void forEachPart(const Term *term, llvm::function_ref<void(const Term *)> visit) {
  visit(term);
  for (const Term *operand : term->operands)
    forEachPart(operand, visit);
}

llvm::SmallVector<Monomial, 4> monomialsOf(const Term *term) {
  llvm::SmallVector<Monomial, 4> monomials;
  const auto add = [&](const Term *t, std::int64_t coefficient) {
    monomials.push_back(
        {coefficient, llvm::to_vector<3>(t->kind == Kind::Product ? llvm::ArrayRef(t->operands)
                                                                  : llvm::ArrayRef(t))});
  };
  if (term->kind != Kind::Sum)
    add(term, 1);
  else
    for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
      add(operand, coefficient);
  if (term->constant != 0)
    monomials.push_back({term->constant});
  return monomials;
}

const Term *cofactorOf(Terms &terms, const Term *term, const Term *factor) {
  const Term *cofactor = terms.constant(0);
  for (Monomial &monomial : monomialsOf(term)) {
    if (!cancel(monomial, factor))
      continue;
    if (cancel(monomial, factor))
      return nullptr;
    cofactor = terms.add(cofactor, termOf(terms, monomial));
  }
  return cofactor;
}

const Term *exactQuotient(Terms &terms, const Term *dividend, const Term *divisor) {
  auto divisors = monomialsOf(divisor);
  if (divisors.empty())
    return nullptr;
  const Monomial &leading =
      *std::ranges::max_element(divisors, {}, [](const Monomial &m) { return m.factors.size(); });
  const Term *quotient = terms.constant(0);
  for (const Monomial &monomial : monomialsOf(dividend))
    if (const Term *part = quotientOf(terms, monomial, leading))
      quotient = terms.add(quotient, part);
  return terms.multiply(quotient, divisor)->hash == dividend->hash ? quotient : nullptr;
}

Interval rangeOf(ir::Scalar type) {
  if (type.kind == ir::Scalar::Kind::Bool)
    return {0, 1};
  if (type.bytes == 0 || type.bytes >= 8)
    return {.low = type.kind == ir::Scalar::Kind::Unsigned ? 0 : -Interval::infinity};
  const std::int64_t count = std::int64_t{1} << (8U * type.bytes);
  return type.kind == ir::Scalar::Kind::Unsigned ? Interval{0, count - 1}
                                                 : Interval{-count / 2, (count / 2) - 1};
}

Interval intervalOf(const Term *term, llvm::function_ref<Interval(const Term *)> ofAtom) {
  if (term->kind == Kind::Atom)
    return ofAtom(term);
  if (term->isCondition() || term->isConstant())
    return term->range;
  const auto parts =
      llvm::map_to_vector<4>(term->operands, [&](const Term *t) { return intervalOf(t, ofAtom); });
  Interval result{1, 1};
  if (term->kind == Kind::Sum) {
    result = Interval{0, 0}.plus(1, {term->constant, term->constant});
    for (const auto [part, coefficient] : llvm::zip(parts, term->coefficients))
      result = result.plus(coefficient, part);
  } else if (term->kind == Kind::Product) {
    for (const Interval part : parts)
      result = productOf(result, part);
  } else if (term->kind == Kind::Select) {
    result = {std::min(parts[1].low, parts[2].low), std::max(parts[1].high, parts[2].high)};
  } else {
    result = intervalOfOperation(term->operation, parts[0], parts[1]);
  }
  return result.intersect(term->range);
}

} // namespace cuvet::engine
