#include "checks/engine/value/Calculator.h"

#include "checks/engine/value/Algebra.h"

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

/// Bytes stay bytes when scaled or rounded, and become a count when divided by a size.
ir::UnitId unitOf(ir::Arithmetic operation, const Value &a, const Value &b) {
  if (ir::isComparison(operation) || (operation == Divide && b.unit != 0))
    return 0;
  return a.unit != 0 ? a.unit : b.unit;
}

bool is(const Value &value, std::int64_t number) {
  return value.isInteger() && value.bits == number;
}

Value hashed(ir::Arithmetic operation, const Value &a, const Value &b) {
  std::uint64_t left = a.identity();
  std::uint64_t right = b.identity();
  const bool commutes = operation == Add || operation == Multiply || operation == Minimum ||
                        operation == Maximum || operation == And || operation == Or;
  if (commutes && left > right)
    std::swap(left, right);
  return Value::unknown(mix(static_cast<unsigned>(operation), left, right));
}

std::optional<Value> computeOnIdentities(ir::Arithmetic operation, ir::Scalar type, const Value &a,
                                         const Value &b) {
  // Two identities are this close by chance less than once in a hundred billion times.
  constexpr std::int64_t nearby = std::int64_t{1} << 24U;
  constexpr std::int64_t mostShifted = 16;
  // A large power of two would push most of the identity out.
  const auto isFactor = [](const Value &v) {
    return v.isInteger() && std::countr_zero(static_cast<std::uint64_t>(v.bits)) <= mostShifted;
  };
  const bool isLinear =
      operation == Add || operation == Subtract ||
      (operation == Multiply && (isFactor(a) || isFactor(b))) ||
      (operation == ShiftLeft && b.isInteger() && b.bits >= 0 && b.bits <= mostShifted);
  if (!isLinear || type.bytes > ir::longScalar.bytes)
    return std::nullopt;
  if ((operation == Add && is(a, 0)) || (operation == Multiply && is(a, 1)))
    return b;
  if ((operation == Add && is(b, 0)) || (operation == Multiply && is(b, 1)))
    return a;
  const auto numberOf = [](const Value &v) {
    return v.isInteger() ? v.bits : static_cast<std::int64_t>(v.identity());
  };
  const std::int64_t result = fold(operation, ir::longScalar, numberOf(a), numberOf(b)).value_or(0);
  if (result < -nearby || result > nearby)
    return Value::unknown(result);
  if (a.has(Value::Lost | Value::Blurred) || b.has(Value::Lost | Value::Blurred))
    return std::nullopt;
  return Value::integer(wrap(result, type));
}

} // namespace

const Term *Calculator::termOf(const Value &value) {
  if (value.isSymbolic())
    return value.term();
  if (value.isUnknown())
    return terms.atom(value.bits, value.has(Value::Lost) ? Term::Lost : Term::Opaque);
  return terms.constant(value.bits);
}

const Term *Calculator::conditionOf(const Value &value) {
  return value.object ? terms.constant(1) : terms.isTrue(termOf(value));
}

Value Calculator::computePointers(ir::Arithmetic operation, const Value &a, const Value &b) {
  const auto offsets = [&] {
    return computeNumbers(operation, ir::longScalar, a.offset(), b.offset());
  };
  if (a.object == b.object)
    return offsets();
  if ((operation == Add && !(a.object && b.object)) || (operation == Subtract && !b.object))
    return offsets().into(a.object | b.object);
  // Rounding an address to a boundary, which objects are taken to start on.
  if (operation == And && b.isInteger() && b.bits < 0)
    return offsets().into(a.object);
  const bool distinct = (a.object || a.isKnown()) && (b.object || b.isKnown());
  if (distinct && (operation == Equal || operation == NotEqual))
    return Value::integer(operation == NotEqual ? 1 : 0);
  return Value::unknown(hashed(operation, a, b).bits, Value::Lost);
}

Value Calculator::computeNumbers(ir::Arithmetic operation, ir::Scalar type, const Value &a,
                                 const Value &b) {
  if (!a.isUnknown() && !a.isSymbolic() && !b.isUnknown() && !b.isSymbolic()) {
    const auto result = fold(operation, type, a.bits, b.bits);
    if (!result)
      return Value::unknown(hashed(operation, a, b).bits, Value::Lost);
    const bool isReal = type.isReal() && !ir::isComparison(operation) && operation != ToInteger;
    return {.kind = isReal ? Value::Kind::Real : Value::Kind::Integer, .bits = *result};
  }
  const bool exact = precision == Precision::Polynomials;
  if (type.isReal()) {
    if (exact && (operation == ToReal || (!a.isUnknown() && !b.isUnknown())))
      return Value::of(terms.compute(operation, type, termOf(a), termOf(b)));
    if (!ir::isComparison(operation))
      return hashed(operation, a, b);
    // One atom serves `a < b` and `b <= a`, so that they exclude each other.
    const bool isInOrder = a.identity() <= b.identity();
    const Term *difference =
        termOf((isInOrder ? hashed(Subtract, a, b) : hashed(Subtract, b, a)).from(a).from(b));
    const Term *zero = terms.constant(0);
    Value result = Value::of(terms.compute(operation, ir::longScalar, isInOrder ? difference : zero,
                                           isInOrder ? zero : difference));
    result.flags = Value::Fractional;
    return result;
  }
  const bool isLogic = a.isSymbolic() && b.isSymbolic() && (operation == And || operation == Or);
  if (exact && operation > Multiply && operation != ShiftLeft &&
      (type.kind == ir::Scalar::Kind::Unsigned || operation == ShiftRight) && operation != Equal &&
      operation != NotEqual) {
    const Term *result = terms.compute(operation, type, termOf(a), termOf(b));
    // An operation such as a division by 1 gives its operand back.
    if ((result->kind == Term::Kind::Operation || result->isCondition()) &&
        !hasPart(termOf(a), result) && !hasPart(termOf(b), result))
      for (const Term *form : {result, result->isCondition() ? terms.negate(result) : result})
        signSensitive.try_emplace(form->hash, std::array{termOf(a), termOf(b)});
  }
  if (exact || isLogic || ir::isComparison(operation))
    return Value::of(terms.compute(operation, type, termOf(a), termOf(b)));
  if (operation == Multiply && (is(a, 0) || is(b, 0)))
    return Value::integer(0);
  if (const std::optional<Value> result = computeOnIdentities(operation, type, a, b))
    return *result;
  return hashed(operation, a, b);
}

Value Calculator::compute(ir::Arithmetic operation, ir::Scalar type, const Value &a,
                          const Value &b) {
  Value result = a.object || b.object ? computePointers(operation, a, b)
                                      : computeNumbers(operation, type, a, b);
  result.unit = result.object ? 0 : unitOf(operation, a, b);
  result.marks = a.marks | b.marks;
  // A known result owes nothing to what was lost, as in `0 * x`.
  result.flags |=
      (a.flags | b.flags) & (result.isKnown() ? Value::Relayed | Value::Positional | Value::Mixed |
                                                    Value::Shadow | Value::Clamped | Value::Presumed
                                              : 0xffffU);
  result.flags &= ~(Value::Unwritten | (a.object && b.object ? Value::Presumed : 0));
  if (operation == Minimum || operation == Maximum)
    if (const bool isFirst = a.has(Value::Positional); isFirst != b.has(Value::Positional) &&
                                                       result.isInteger() &&
                                                       !result.sameAs(isFirst ? a : b))
      result.flags |= Value::Clamped;
  // The host may add a random number to each of several bases that keep the sums apart.
  if (precision == Precision::Polynomials && (operation == Add || operation == Subtract))
    result.flags &= ~Value::Random;
  if (!result.isKnown())
    result.garbage = a.garbage != 0 ? a.garbage : b.garbage;
  if (operation == Add && !result.object && (a.unit == 0) != (b.unit == 0) && !is(a, 0) &&
      !is(b, 0))
    result.flags |= Value::Mixed;
  return result;
}

Value Calculator::convert(const Value &value, ir::Scalar from, ir::Scalar to) {
  if (to.kind == ir::Scalar::Kind::Bool) {
    const Value zero{.kind = from.isReal() ? Value::Kind::Real : Value::Kind::Integer};
    return compute(NotEqual, from, value, zero);
  }
  if (from.isReal() && to.isReal())
    return value.isKnown() ? compute(Add, to, value, {.kind = Value::Kind::Real}) : value;
  if (to.isReal())
    return compute(ToReal, to, value, Value::integer(0));
  if (from.isReal())
    return convert(compute(ToInteger, from, value, Value::integer(0)), ir::longScalar, to);

  Value result = value;
  if (value.isInteger()) {
    result.bits = wrap(value.bits, to);
    return result;
  }
  // Sizes and indices are taken to fit in an int.
  const bool isSigned = to.kind == ir::Scalar::Kind::Signed;
  if (to.bytes < from.bytes ||
      (to.bytes == from.bytes ? to.kind != from.kind
                              : from.kind == ir::Scalar::Kind::Signed && !isSigned))
    result.flags |= Value::Converted;
  if (to.bytes >= std::min<unsigned>(from.bytes, 4) && (to.bytes == 8 || !value.object))
    return result;
  if (value.isSymbolic() && Interval{0, 127}.contains(value.term()->range))
    return result;
  return Value::unknown(mix(value.identity(), to.bytes)).from(value);
}

Value Calculator::select(const Term *condition, const Value &a, const Value &b) {
  const auto isBoolean = [](const Value &value) {
    return is(value, 0) || is(value, 1) || (value.isSymbolic() && value.term()->isCondition());
  };
  const bool isReal = a.kind == Value::Kind::Real || b.kind == Value::Kind::Real;
  const bool exact = precision == Precision::Polynomials ? !isReal : isBoolean(a) && isBoolean(b);
  Value result = exact ? Value::of(terms.select(condition, termOf(a), termOf(b)))
                       : Value::unknown(mix(condition->hash, a.identity(), b.identity()));
  result.unit = a.unit != 0 ? a.unit : b.unit;
  result = result.from(a).from(b);
  if (a.garbage == 0 || b.garbage == 0)
    result.garbage = 0;
  return result;
}

} // namespace cuvet::engine
