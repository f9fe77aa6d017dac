#include "checks/engine/solver/Witness.h"

#include <gtest/gtest.h>

namespace cuvet::engine {
namespace {

using enum ir::Arithmetic;

class Symbolic : public testing::Test {
protected:
  const Term *number(std::int64_t value) { return terms.constant(value); }
  const Term *compute(ir::Arithmetic operation, const Term *a, const Term *b) {
    return terms.compute(operation, ir::longScalar, a, b);
  }
  const Term *times(const Term *a, std::int64_t b) { return terms.multiply(a, number(b)); }
  std::optional<Witness::Extent> extentOf(const Term *condition, llvm::ArrayRef<Fact> facts = {}) {
    const Term *arePositive =
        terms.all({terms.within(n, {.low = 1}), terms.within(data, {.low = 1})});
    const auto witness = findWitness(condition, arePositive, facts, {});
    return witness ? std::optional(witness->extent) : std::nullopt;
  }

  Terms terms;
  const Term *n = terms.atom(1, Term::Input);
  const Term *m = terms.atom(2, Term::Input);
  const Term *data = terms.atom(3, Term::Opaque);
};

TEST_F(Symbolic, EqualPolynomialsAreOneTerm) {
  EXPECT_EQ(terms.multiply(n, m), terms.multiply(m, n));
  EXPECT_EQ(terms.multiply(terms.add(n, m), terms.add(n, m, -1)),
            terms.add(terms.multiply(n, n), terms.multiply(m, m), -1));
  EXPECT_EQ(compute(Divide, times(n, 8), number(4)), times(n, 2));
  EXPECT_NE(times(compute(Divide, n, number(4)), 4), n);
}

TEST_F(Symbolic, ComparisonsHaveOneForm) {
  EXPECT_EQ(compute(Less, number(8), times(n, 4)), compute(LessEqual, number(3), n));
  EXPECT_EQ(terms.negate(compute(Less, n, m)), compute(LessEqual, m, n));
  EXPECT_EQ(compute(Equal, times(n, 2), number(5)), number(0));
}

TEST_F(Symbolic, FactsSettleConditions) {
  const Facts facts{{compute(Less, number(0), n)}, {compute(NotEqual, n, number(1))}};
  EXPECT_EQ(decide(compute(Less, number(1), n), facts), true);
  EXPECT_EQ(decide(compute(Equal, n, number(0)), facts), false);
  EXPECT_EQ(decide(compute(Less, number(2), n), facts), std::nullopt);
}

TEST_F(Symbolic, TheLimitsOfLongDecideNothing) {
  for (const std::int64_t limit : {INT64_MAX, INT64_MIN + 1}) {
    EXPECT_EQ(decide(compute(Equal, data, number(limit)), {}), std::nullopt);
    EXPECT_EQ(decide(compute(Less, number(limit), data), {}), std::nullopt);
  }
}

TEST_F(Symbolic, ScenariosPassTheGuards) {
  const Facts facts{{compute(Less, n, number(100))},
                    {compute(Equal, compute(Remainder, n, number(16)), number(0))}};
  const auto scenario = Scenario::find(facts, {.terms = n});
  EXPECT_EQ(scenario.value_or(Scenario{}).evaluate(n), 64);
  EXPECT_FALSE(Scenario::find({facts[0], {compute(Less, number(200), n)}}, {.terms = n}));
}

TEST_F(Symbolic, WitnessesSayHowOftenAConditionHolds) {
  EXPECT_EQ(extentOf(compute(Less, n, times(n, 4))), Witness::Extent::Always);
  EXPECT_EQ(extentOf(compute(Less, data, times(data, 4))), Witness::Extent::Always);
  EXPECT_EQ(extentOf(compute(Less, number(50), n)), Witness::Extent::ForInput);
  EXPECT_EQ(extentOf(compute(Less, number(50), n), Fact{compute(Less, n, number(40))}),
            std::nullopt);
}

TEST_F(Symbolic, UnknownsAreNeverAssumedToBeBad) {
  EXPECT_EQ(extentOf(compute(Less, n, m)), std::nullopt);
  EXPECT_EQ(extentOf(compute(Less, number(50), data)), std::nullopt);
}

} // namespace
} // namespace cuvet::engine
