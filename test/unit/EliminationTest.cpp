#include "checks/engine/solver/Elimination.h"

#include <gtest/gtest.h>

namespace cuvet::engine {
namespace {

struct EliminationTest : testing::Test {
  EliminationTest() { terms.isExact = true; }

  const Term *less(const Term *a, const Term *b) {
    return terms.compute(ir::Arithmetic::Less, ir::longScalar, a, b);
  }
  const Term *plus(const Term *a, std::int64_t b) { return terms.add(a, terms.constant(b)); }

  /// Identities from 10 on are a thread's own, and the others are sizes.
  static std::uint32_t rankOf(const Term *atom) { return atom->hash < 10 ? 0 : atom->hash; }

  Terms terms;
  const Term *m = terms.atom(1, Term::Input, {.low = 0});
  const Term *n = terms.atom(2, Term::Input, {.low = 0});
  const Term *column = terms.atom(10, Term::Opaque, {.low = 0});
  const Term *row = terms.atom(11, Term::Opaque, {.low = 0});
  const Term *index = terms.add(terms.multiply(row, n), column);
};

TEST_F(EliminationTest, BoundsARowMajorIndexByItsGuards) {
  Elimination elimination(terms, {less(row, m), less(column, n)}, rankOf);
  const Term *last = plus(terms.multiply(m, n), -1);
  EXPECT_EQ(elimination.upperBounds(index).front(), last);
  EXPECT_TRUE(elimination.isAtMost(index, last));
  EXPECT_FALSE(elimination.isAtMost(index, plus(last, -1)));
}

TEST_F(EliminationTest, FindsNoBoundWithoutAGuard) {
  Elimination elimination(terms, less(row, m), rankOf);
  EXPECT_TRUE(elimination.upperBounds(index).empty());
}

TEST_F(EliminationTest, KnowsHowFarADivisionRoundsUp) {
  Elimination elimination(terms, {}, rankOf);
  const Term *threads = terms.multiply(
      terms.compute(ir::Arithmetic::Divide, ir::longScalar, plus(n, 255), terms.constant(256)),
      terms.constant(256));
  EXPECT_TRUE(elimination.isAtMost(n, threads));
  EXPECT_TRUE(elimination.isAtMost(threads, plus(n, 255)));
  EXPECT_FALSE(elimination.isAtMost(threads, plus(n, 254)));
}

TEST_F(EliminationTest, TakesNoOverflowForASmallNumber) {
  const Term *most = terms.constant(INT32_MAX);
  Elimination elimination(terms, {less(m, most), less(n, most)}, rankOf);
  EXPECT_FALSE(elimination.isAtMost(terms.multiply(terms.multiply(m, n), terms.constant(4)),
                                    terms.constant(1000)));
}

} // namespace
} // namespace cuvet::engine
