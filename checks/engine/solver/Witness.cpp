#include "checks/engine/solver/Witness.h"

namespace cuvet::engine {
namespace {

/// Round and odd, small and large; none so small that a program may fairly ignore it.
constexpr std::array<std::int64_t, 5> ordinaryValues{1000, 100, 37, 1024, 4096};
/// What each atom is in turn, to show that a condition does not rest on how atoms are related.
constexpr std::array<std::int64_t, 5> extremeValues{0, 1, 2, -1, std::int64_t{1} << 20U};

} // namespace

std::optional<Witness> findWitness(const Term *condition, const Term *premise,
                                   llvm::ArrayRef<Fact> facts, llvm::ArrayRef<const Term *> shown) {
  if (decide(condition, facts) == false)
    return std::nullopt;
  llvm::SmallVector<const Term *> terms{condition, premise};
  terms.append(shown.begin(), shown.end());
  Facts premised(facts);
  premised.push_back({.condition = premise});

  std::optional<Witness> best;
  std::optional<Scenario> example;
  bool always = true;
  int failures = 0;
  for (const bool defaults : {true, false})
    for (const std::int64_t ordinary : ordinaryValues) {
      if (!always && (best || (condition->origins & (Term::Input | Term::ArgumentCount)) == 0))
        return best;
      const auto scenario = Scenario::find(premised, {terms, defaults, ordinary, {}});
      // Other ordinary values seldom get past tests that two have failed at.
      if (!scenario && !example && ++failures == 2)
        return std::nullopt;
      if (!scenario || scenario->evaluate(premise) != 1)
        continue;
      always &= scenario->evaluate(condition) == 1;
      example = example.value_or(*scenario);
      const Scenario inputs = scenario->inputs();
      if (best || inputs.evaluate(condition) != 1)
        continue;
      const auto chosen = inputs.inputsBehind(condition);
      best = {chosen.empty() ? Witness::Extent::ByDefault : Witness::Extent::ForInput, *scenario,
              chosen};
    }

  if (!always || !example)
    return best;
  // In a sum, any one atom can be small without the others being so.
  if (const auto smallest = Scenario::find(premised, {terms, false, 1, {}}))
    always = smallest->evaluate(condition) == 1;
  llvm::SmallVector<const Term *> atoms;
  condition->collectAtoms(atoms);
  for (const Term *atom : atoms)
    for (const std::int64_t extreme : extremeValues) {
      if (!always)
        return best;
      const std::pair exception(atom, extreme);
      // The largest must be able to outweigh a product of the others.
      const std::int64_t others = extreme == extremeValues.back() ? 4 : ordinaryValues[0];
      const auto scenario = Scenario::find(premised, {terms, false, others, exception});
      always = !scenario || scenario->evaluate(condition) == 1;
    }
  return always ? Witness{Witness::Extent::Always, *example} : best;
}

} // namespace cuvet::engine
