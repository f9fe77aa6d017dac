// Arithmetic on values of every kind.
#pragma once

#include "checks/engine/value/Value.h"

namespace cuvet::engine {

class Calculator {
public:
  /// The host needs polynomials to compare sizes. A kernel's threads are too many for that: their
  /// unknown values keep only an identity, and just their comparisons become terms. An identity is
  /// a random number that stands in for the value, so sums and multiples are computed on it: `n +
  /// 1` lies one beyond `n`, and `n + 1 - n` is 1.
  enum class Precision : std::uint8_t { Polynomials, Identities };

  Calculator(Precision precision, Terms &terms) : terms(terms), precision(precision) {}
  virtual ~Calculator() = default;

  virtual Value compute(ir::Arithmetic operation, ir::Scalar type, const Value &a, const Value &b);
  virtual Value convert(const Value &value, ir::Scalar from, ir::Scalar to);
  /// `condition ? a : b`, for two numbers or two offsets.
  virtual Value select(const Term *condition, const Value &a, const Value &b);

  Value add(const Value &a, const Value &b) {
    return compute(ir::Arithmetic::Add, ir::longScalar, a, b);
  }
  Value subtract(const Value &a, const Value &b) {
    return compute(ir::Arithmetic::Subtract, ir::longScalar, a, b);
  }
  Value times(const Value &a, const Value &b) {
    return compute(ir::Arithmetic::Multiply, ir::longScalar, a, b);
  }
  Value times(const Value &a, std::int64_t b) { return times(a, Value::integer(b)); }
  Value divide(const Value &a, std::int64_t b) {
    return compute(ir::Arithmetic::Divide, ir::longScalar, a, Value::integer(b));
  }

  /// The term for a number or an offset; an unknown one becomes an atom.
  virtual const Term *termOf(const Value &value);
  const Term *conditionOf(const Value &value);

  Terms &terms;
  /// The terms that are right only if these operands are not negative, since they come from an
  /// unsigned operation or a shift.
  llvm::DenseMap<std::uint64_t, std::array<const Term *, 2>> signSensitive;

private:
  Value computeNumbers(ir::Arithmetic operation, ir::Scalar type, const Value &a, const Value &b);
  Value computePointers(ir::Arithmetic operation, const Value &a, const Value &b);

  Precision precision;
};

} // namespace cuvet::engine
