// Arithmetic that a proof may rest on. Whatever is not known exactly becomes a new symbol, which is
// related to nothing.
//
// Sums and products are right up to a multiple of 2^32 whatever their type, so they stay
// polynomials. The width and the sign count only where a value is observed: compared, divided or
// widened.
#pragma once

#include "checks/engine/symbolic/Symbols.h"
#include "checks/engine/value/Calculator.h"

namespace cuvet::engine {

class ExactCalculator final : public Calculator {
public:
  /// What the arithmetic needs of the walk.
  class Context {
  public:
    virtual ~Context() = default;
    virtual bool isNotNegative(const Term *term) = 0;
    /// Whether it fits its type while the sizes are small, unlike a hash. Larger sizes are then
    /// assumed to keep it so.
    virtual bool mayBeTakenToFit(const Term *term, ir::Scalar type, bool isWidened) = 0;
    /// The kernel expects that this size may be negative.
    virtual void testedSign(const Term *size) = 0;
    virtual void divided(const Term *result) = 0;
  };

  ExactCalculator(Symbols &symbols, Context &context)
      : Calculator(Precision::Polynomials, symbols.terms), symbols(symbols), context(context) {}

  Value compute(ir::Arithmetic operation, ir::Scalar type, const Value &a, const Value &b) override;
  Value convert(const Value &value, ir::Scalar from, ir::Scalar to) override;
  Value select(const Term *condition, const Value &a, const Value &b) override;
  const Term *termOf(const Value &value) override;

  /// Any value of the type. If `source` is data, so is the result.
  Value anyOf(ir::Scalar type, const Term *source = nullptr);
  /// The number that a value is as the given type.
  const Term *observe(const Value &value, ir::Scalar type, bool isWidened = false);

private:
  /// A real number that was made from whole ones, as in `ceil(n / 16.0)`. The divisor is positive.
  struct Fraction {
    const Term *dividend = nullptr;
    std::int64_t divisor = 1;
  };

  std::optional<Fraction> fractionOf(const Value &value);
  Value keep(Fraction fraction);
  const Term *round(Fraction fraction, ir::Arithmetic rounding, ir::Scalar type);
  Value computeReals(ir::Arithmetic operation, ir::Scalar type, const Value &a, const Value &b);
  Value computePointers(ir::Arithmetic operation, const Value &a, const Value &b);
  const Term *computeBits(ir::Arithmetic operation, ir::Scalar type, const Term *a, const Term *b);
  void noteSignTest(ir::Arithmetic operation, const Value &a, const Value &b);

  Symbols &symbols;
  Context &context;
  /// By the identity of the unknown value that stands for each.
  llvm::DenseMap<std::uint64_t, Fraction> fractions;
};

} // namespace cuvet::engine
