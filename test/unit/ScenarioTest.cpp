#include "checks/engine/solver/Scenario.h"

#include <gtest/gtest.h>

#include <random>

namespace cuvet::engine {
namespace {

class Examples : public testing::Test {
protected:
  std::optional<std::int64_t> valueOf(const Term *term, llvm::ArrayRef<Fact> facts,
                                      bool defaults = true) {
    const auto scenario = Scenario::find(facts, {.terms = term, .defaults = defaults});
    return scenario ? scenario->evaluate(term) : std::nullopt;
  }

  Terms terms;
  const Term *n = terms.atom(1, Term::Input);
  const Term *m = terms.atom(2, Term::Input);
  const Term *count = terms.atom(3, Term::ArgumentCount, {.low = 1});
};

TEST_F(Examples, TakeTheOrdinaryValueOrTheNearestThatFits) {
  EXPECT_EQ(valueOf(n, {}), 1024);
  EXPECT_EQ(valueOf(n, Fact{terms.within(n, {1, 500})}), 500);
}

TEST_F(Examples, KeepInputsEqual) { EXPECT_EQ(valueOf(terms.add(n, m, -1), {}), 0); }

TEST_F(Examples, PreferTheProgramsDefaultsOnlyIfAsked) {
  const Term *size = terms.select(terms.within(count, {.low = 2}), n, terms.constant(50));
  EXPECT_EQ(valueOf(size, {}), 50);
  EXPECT_EQ(valueOf(size, {}, false), 1024);
}

TEST_F(Examples, DoNotExistForAContradiction) {
  const std::array facts{Fact{terms.within(terms.add(n, m, -1), {.low = 1})},
                         Fact{terms.within(terms.add(m, n, -1), {.low = 1})}};
  EXPECT_FALSE(valueOf(n, facts));
}

TEST_F(Examples, NeverContradictAFact) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the test is to repeat
  std::mt19937 chance(1);
  const auto number = [&] { return static_cast<std::int64_t>(chance() % 41) - 20; };
  int found = 0;
  for (int round = 0; round < 300; ++round) {
    Facts facts;
    for (int each = 0; each < 3; ++each)
      facts.push_back(
          {terms.within(terms.add(terms.multiply(n, terms.constant(number())), m, number()),
                        {.high = 50 * number()})});
    const std::array both{n, m};
    const auto scenario = Scenario::find(facts, {.terms = both});
    if (!scenario || llvm::any_of(facts, [](Fact fact) { return fact.condition->isConstant(); }))
      continue;
    ++found;
    for (const Fact &fact : facts)
      EXPECT_EQ(scenario->evaluate(fact.condition), 1);
  }
  EXPECT_GT(found, 50);
}

} // namespace
} // namespace cuvet::engine
