#include "checks/engine/symbolic/ExactCalculator.h"

#include <cmath>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;
using Sign = ir::Scalar::Kind;

constexpr ir::Scalar unsignedScalar{Sign::Unsigned, 4};
/// An offset is added with no word of its index's type, so a result in 32 bits carries its own. Two
/// flags that mean nothing in this walk serve for that.
constexpr std::uint16_t isInt = Value::Mixed;
constexpr std::uint16_t isUnsigned = Value::Converted;

bool isNumber(const Value &value) {
  return value.kind == Value::Kind::Integer || value.isSymbolic();
}

Value typed(const Term *term, ir::Scalar type) {
  Value value = Value::of(term);
  if (term->isConstant())
    value.bits = wrap(value.bits, type);
  else if (type.bytes == 4)
    value.flags = type.kind == Sign::Unsigned ? isUnsigned : isInt;
  return value;
}

bool isPowerOfTwo(std::int64_t number) {
  return number > 0 && std::has_single_bit(static_cast<std::uint64_t>(number));
}

} // namespace

const Term *ExactCalculator::termOf(const Value &value) {
  if (value.isSymbolic())
    return value.term();
  return value.isUnknown() ? symbols.make({}) : terms.constant(value.bits);
}

Value ExactCalculator::anyOf(ir::Scalar type, const Term *source) {
  if (type.isReal() || type.kind == Sign::Pointer || type.kind == Sign::None)
    return Value::unknown(symbols.make({})->hash, Value::Lost);
  Symbol symbol;
  if (source)
    symbol.sources = {source};
  if (source && symbols.has(source, Symbol::Kind::Data) &&
      !symbols.has(source, Symbol::Kind::Private))
    symbol.kind = Symbol::Kind::Data;
  return Value::of(symbols.make(std::move(symbol), rangeOf(type)));
}

const Term *ExactCalculator::observe(const Value &value, ir::Scalar type, bool isWidened) {
  const Term *term = isNumber(value) ? termOf(value) : termOf(anyOf(type));
  const Interval range = rangeOf(type);
  const Interval possible = intervalOf(term, [](const Term *atom) { return atom->range; });
  // The program has not arranged what it reads, and an unsigned number may wrap by design.
  const bool isWild =
      (symbols.has(term, Symbol::Kind::Data) || symbols.has(term, Symbol::Kind::Private)) &&
      type.kind == Sign::Unsigned;
  if (type.bytes < 8 &&
      !Interval{type.kind == Sign::Unsigned ? -range.high : range.low, range.high}.contains(
          possible) &&
      (isWild || !context.mayBeTakenToFit(term, type, isWidened)))
    return termOf(anyOf(type, term));
  const bool hasHugeFactor =
      llvm::any_of(term->coefficients, [](std::int64_t c) { return std::abs(c) > UINT32_MAX; });
  if (type.bytes == 8 && term->kind != Term::Kind::Atom && possible.high >= Interval::infinity &&
      (isWild || hasHugeFactor))
    return termOf(anyOf(type, term));
  if (type.kind != Sign::Unsigned || possible.low >= 0 || context.isNotNegative(term))
    return term;
  const Term *wrapped = type.bytes < 8
                            ? terms.add(term, terms.constant(range.high + 1))
                            : symbols.make({.sources = {term}}, {.low = Interval::infinity / 2});
  return terms.select(terms.within(term, {.high = -1}), wrapped, term);
}

std::optional<ExactCalculator::Fraction> ExactCalculator::fractionOf(const Value &value) {
  if (const auto found = value.isUnknown() ? fractions.find(value.bits) : fractions.end();
      found != fractions.end())
    return found->second;
  const auto number = std::bit_cast<double>(value.bits);
  if (value.kind != Value::Kind::Real || number < 0 || number > INT32_MAX ||
      std::floor(number) != number)
    return std::nullopt;
  return Fraction{terms.constant(static_cast<std::int64_t>(number))};
}

Value ExactCalculator::keep(Fraction fraction) {
  const Value value = anyOf({});
  fractions[value.bits] = fraction;
  return value;
}

const Term *ExactCalculator::round(Fraction fraction, ir::Arithmetic rounding, ir::Scalar type) {
  symbols.hasRoundedInFloat |= type.bytes == 4;
  const Term *dividend =
      terms.add(fraction.dividend, terms.constant(rounding == Ceiling ? fraction.divisor - 1 : 0));
  return terms.compute(Divide, ir::longScalar, dividend, terms.constant(fraction.divisor));
}

Value ExactCalculator::computeReals(ir::Arithmetic operation, ir::Scalar type, const Value &a,
                                    const Value &b) {
  const auto left = fractionOf(a);
  const auto right = fractionOf(b);
  if (left && (operation == Ceiling || operation == Floor))
    return keep({round(*left, operation, type)});
  if (left && right && left->divisor == 1 && right->divisor == 1) {
    if (operation == Divide && right->dividend->isConstant() && right->dividend->constant > 0)
      return keep({left->dividend, right->dividend->constant});
    if (operation == Multiply && right->dividend == terms.constant(1))
      return a;
    if (operation == Multiply && left->dividend == terms.constant(1))
      return b;
    if (ir::isComparison(operation))
      return Value::of(terms.compute(operation, ir::longScalar, round(*left, Floor, type),
                                     round(*right, Floor, type)));
  }
  return anyOf(ir::isComparison(operation) ? ir::boolScalar : type);
}

Value ExactCalculator::computePointers(ir::Arithmetic operation, const Value &a, const Value &b) {
  const auto offsets = [&] { return compute(operation, ir::longScalar, a.offset(), b.offset()); };
  if (a.object == b.object && (operation == Subtract || ir::isComparison(operation)))
    return offsets();
  if ((operation == Add && !(a.object && b.object)) || (operation == Subtract && !b.object))
    return offsets().into(a.object | b.object);
  // A pointer from out of sight may be null, or equal to another.
  if (ir::isComparison(operation) && a.kind == Value::Kind::Integer &&
      b.kind == Value::Kind::Integer)
    return Value::of(symbols.make({Symbol::Kind::Size}, {0, 1}));
  return anyOf(ir::isComparison(operation) ? ir::boolScalar : ir::pointerScalar);
}

const Term *ExactCalculator::computeBits(ir::Arithmetic operation, ir::Scalar type, const Term *a,
                                         const Term *b) {
  if (a->isConstant() && operation != ShiftLeft && operation != ShiftRight)
    std::swap(a, b);
  if (a->isCondition() && b->isCondition() && (operation == And || operation == Or))
    return terms.compute(operation, type, a, b);
  const auto with = [&](ir::Arithmetic other, const Term *left, std::int64_t right) {
    return terms.compute(other, ir::longScalar, left, terms.constant(right));
  };
  const Term *source = terms.compute(Xor, ir::longScalar, a, b);
  if (b->isConstant() && context.isNotNegative(a)) {
    const std::int64_t mask = wrap(b->constant, {Sign::Signed, type.bytes});
    if (operation == ShiftRight && mask >= 0 && mask < 62)
      return with(Divide, a, std::int64_t{1} << mask);
    if (operation == And && mask < Interval::infinity && isPowerOfTwo(mask + 1))
      return with(Remainder, a, mask + 1);
    if (operation == And && mask > -Interval::infinity && isPowerOfTwo(-mask))
      return terms.add(a, with(Remainder, a, -mask), -1);
    if (operation != ShiftRight && operation != ShiftLeft && mask < Interval::infinity &&
        isPowerOfTwo(mask)) {
      const Term *bit = terms.multiply(with(Remainder, with(Divide, a, mask), 2), b);
      return operation == And ? bit : terms.add(terms.add(a, b), bit, operation == Or ? -1 : -2);
    }
  }
  if (operation == ShiftRight && b->isConstant() && b->constant >= 0 && b->constant < 62) {
    // It rounds down, where a division rounds towards zero.
    const std::int64_t divisor = std::int64_t{1} << b->constant;
    return terms.select(terms.within(a, {.low = 0}), with(Divide, a, divisor),
                        with(Divide, with(Subtract, a, divisor - 1), divisor));
  }
  if (operation == ShiftLeft)
    return termOf(anyOf(type, source));
  const std::int64_t largest = std::max(a->range.high, b->range.high);
  if ((operation == Or || operation == Xor) && a->range.low >= 0 && b->range.low >= 0 &&
      largest < Interval::infinity / 2)
    return symbols.make(
        {.sources = {source}},
        {0, static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(largest) + 1)) - 1});
  return terms.compute(operation, ir::longScalar, a, b);
}

void ExactCalculator::noteSignTest(ir::Arithmetic operation, const Value &a, const Value &b) {
  const Value &size = a.isSymbolic() ? a : b;
  const Value &bound = a.isSymbolic() ? b : a;
  const bool isBelowZero = operation == (a.isSymbolic() ? Less : LessEqual);
  if (size.isSymbolic() && size.term()->kind == Term::Kind::Atom &&
      symbols.isOfSizes(size.term()) && bound.isInteger() &&
      (bound.bits < 0 || (bound.bits == 0 && isBelowZero)))
    context.testedSign(size.term());
}

Value ExactCalculator::compute(ir::Arithmetic operation, ir::Scalar type, const Value &a,
                               const Value &b) {
  if (a.object || b.object)
    return computePointers(operation, a, b);
  const ir::Scalar resultType = ir::isComparison(operation) ? ir::boolScalar : type;
  if (a.isKnown() && b.isKnown()) {
    const Value result = Calculator::compute(operation, type, a, b);
    return result.isKnown() ? Value{.kind = result.kind, .bits = result.bits} : anyOf(resultType);
  }
  if (type.isReal())
    return computeReals(operation, type, a, b);
  if (type.bytes > 8 || !isNumber(a) || !isNumber(b))
    return anyOf(resultType);
  if (ir::isComparison(operation) && type.kind == Sign::Signed)
    noteSignTest(operation, a, b);
  const bool isShiftByConstant =
      operation == ShiftLeft && b.isInteger() && b.bits >= 0 && b.bits < 62;
  const bool isModular = operation <= Multiply || isShiftByConstant;
  const auto operand = [&](const Value &value) {
    if (type.bytes == 8 && value.has(isInt | isUnsigned))
      return observe(value, value.has(isUnsigned) ? unsignedScalar : ir::intScalar);
    if (isModular && value.isInteger())
      return terms.constant(wrap(value.bits, {Sign::Signed, type.bytes}));
    return isModular ? termOf(value) : observe(value, type);
  };
  const Term *left = operand(a);
  const Term *right = operand(b);
  if (!isModular && operation >= ShiftLeft && operation <= Xor)
    return typed(computeBits(operation, type, left, right), type);
  const Term *result = terms.compute(operation, type, left, right);
  if ((operation == Divide || operation == Remainder) && symbols.isOfSizes(result))
    context.divided(result);
  return typed(result, resultType);
}

Value ExactCalculator::convert(const Value &value, ir::Scalar from, ir::Scalar to) {
  if (value.isKnown() && !value.object)
    return Calculator::convert(value, from, to);
  if (to.kind == Sign::Bool)
    return compute(NotEqual, from, value, Value::integer(0));
  if (value.object && to.bytes == 8 && !to.isReal())
    return value;
  if (from.isReal() && to.isReal() && value.isUnknown())
    return value;
  if (const auto fraction = from.isReal() && to.bytes >= 4 ? fractionOf(value) : std::nullopt)
    return typed(round(*fraction, Floor, from), to);
  if (to.isReal() && value.isSymbolic() && !value.object &&
      !symbols.has(value.term(), Symbol::Kind::Data) &&
      !symbols.has(value.term(), Symbol::Kind::Private) && value.term()->range.low >= 0)
    return keep({value.term()});
  if (value.object || !isNumber(value) || to.isReal() || to.bytes > 8)
    return anyOf(to);
  if (to.bytes > from.bytes)
    return typed(observe(value, from, to.bytes == 8), to);
  const Term *term = value.term();
  const bool isArranged = to.bytes >= 4 && !symbols.has(term, Symbol::Kind::Data) &&
                          !symbols.has(term, Symbol::Kind::Private);
  const bool fits = rangeOf(to).contains(term->range) &&
                    (from.kind == to.kind || term->range.high < Interval::infinity);
  return isArranged || fits ? typed(term, to) : anyOf(to, term);
}

Value ExactCalculator::select(const Term *condition, const Value &a, const Value &b) {
  if (!isNumber(a) || !isNumber(b))
    return anyOf({});
  Value result = Value::of(terms.select(condition, termOf(a), termOf(b)));
  result.flags = (a.flags | b.flags) & (isInt | isUnsigned);
  return result;
}

} // namespace cuvet::engine
