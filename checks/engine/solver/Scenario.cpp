#include "checks/engine/solver/Scenario.h"

#include "checks/engine/Budgets.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallBitVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <deque>

namespace cuvet::engine {
namespace {

using Kind = Term::Kind;
using Atoms = llvm::SmallVector<const Term *, 4>;
using Candidates = llvm::SmallSetVector<std::int64_t, 32>;

/// A try on conditions that are larger than this counts as several.
constexpr std::uint64_t nodesPerTry = 64;

bool contains(llvm::ArrayRef<const Term *> atoms, const Term *atom) {
  return llvm::any_of(atoms, [&](const Term *other) { return other->hash == atom->hash; });
}

/// The values at which a condition changes are the likeliest to satisfy it.
void addBoundaries(const Term *term, Candidates &candidates,
                   llvm::SmallPtrSetImpl<const Term *> &seen) {
  if (term->kind == Kind::Atom || !seen.insert(term).second)
    return;
  if (term->kind == Kind::Within)
    for (const std::int64_t bound : {term->bounds.high, term->bounds.low})
      if (std::abs(bound) < Interval::infinity)
        candidates.insert_range(std::array{bound, bound + 1, bound - 1});
  for (const Term *operand : term->operands)
    addBoundaries(operand, candidates, seen);
}

} // namespace

class Scenario::Search {
public:
  Search(llvm::ArrayRef<Fact> facts, const SearchOptions &options)
      : facts(facts), options(options) {
    for (const Term *term : options.terms)
      term->collectAtoms(atoms);
    for (const Fact &fact : facts)
      fact.condition->collectAtoms(atomsOfFact.emplace_back());
    // The list grows as it is read: an atom brings in those that share a fact with it.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t next = 0; next < atoms.size(); ++next)
      for (const Atoms &together : atomsOfFact)
        if (contains(together, atoms[next]))
          for (const Term *atom : together)
            if (atom->origins != Term::Lost && !contains(atoms, atom))
              atoms.push_back(atom);
    std::ranges::stable_partition(atoms,
                                  [](const Term *t) { return t->origins == Term::ArgumentCount; });
    // What an equation settles comes after what it is made of.
    Atoms settled;
    for (const Term *equation : equationsIn(facts))
      for (const Term *atom : solvableIn(equation))
        if (!contains(settled, atom) && llvm::none_of(options.exceptions, [&](const auto &given) {
              return given.first->hash == atom->hash;
            })) {
          settled.push_back(atom);
          break;
        }
    std::ranges::stable_partition(atoms, [&](const Term *t) { return !contains(settled, t); });
  }

  bool assignFrom(std::size_t position) {
    if (position == atoms.size())
      return true;
    if (position == slots.size())
      slots.push_back(slotOf(atoms[position]));
    const Slot &slot = slots[position];
    llvm::SmallBitVector blamed = slot.partners;
    for (const std::int64_t value : candidatesFor(slot)) {
      tries += 1 + (slot.nodes / nodesPerTry);
      if (tries > budget::searchTries)
        break;
      scenario.values[slot.atom->hash] = {slot.atom, value};
      if (llvm::any_of(slot.conditions, [&](const Term *c) { return scenario.evaluate(c) == 0; }))
        continue;
      if (assignFrom(position + 1))
        return true;
      // No other value of this atom can mend a failure that it had no part in.
      if (!culprits[position]) {
        blamed = culprits;
        break;
      }
      blamed |= culprits;
    }
    scenario.values.erase(slot.atom->hash);
    culprits = blamed;
    return false;
  }

  Scenario scenario;

private:
  /// What holds for an atom whatever values the others have.
  struct Slot {
    const Term *atom = nullptr;
    llvm::SmallVector<const Term *> conditions;
    llvm::SmallVector<const Term *> equations;
    std::uint64_t nodes = 0;
    Interval range;
    /// The positions of the atoms that share a condition with it.
    llvm::SmallBitVector partners;
    Candidates usual;
  };

  [[nodiscard]] Slot slotOf(const Term *atom) const {
    Slot slot{.atom = atom,
              .range = rangeOf(atom, facts),
              .partners = llvm::SmallBitVector(atoms.size())};
    for (std::int64_t power = 1024; power > 0; power /= 2)
      slot.usual.insert(power);
    llvm::SmallPtrSet<const Term *, 32> seen;
    for (const auto &[fact, together] : llvm::zip(facts, atomsOfFact)) {
      if (!contains(together, atom))
        continue;
      slot.conditions.push_back(fact.condition);
      slot.equations.append(equationsIn(fact));
      slot.nodes += fact.condition->size;
      addBoundaries(fact.condition, slot.usual, seen);
      for (const auto [position, other] : llvm::enumerate(atoms))
        if (contains(together, other))
          slot.partners.set(position);
    }
    slot.usual.insert_range(std::array<std::int64_t, 6>{1000, 100, 37, 10, 3, 4096});
    slot.usual.remove_if([&](std::int64_t value) { return !slot.range.contains({value, value}); });
    return slot;
  }

  /// The value that meets an equation whose other atoms have theirs, if it is linear in this one.
  [[nodiscard]] std::optional<std::int64_t> solve(const Term *condition, const Term *atom) const {
    Scenario trial = scenario;
    const auto with = [&](std::int64_t value) {
      trial.choose(atom, value);
      return trial.evaluate(condition->operands[0]);
    };
    const auto start = with(0);
    const auto next = with(1);
    // A remainder looks linear near 0.
    constexpr std::int64_t far = 1 << 16;
    const auto distant = with(far);
    if (!start || !next || boundedDifference(*next, *start) == 0 ||
        (distant && boundedDifference(*distant, *start) / far != boundedDifference(*next, *start)))
      return std::nullopt;
    return boundedDifference(condition->bounds.low, *start) / boundedDifference(*next, *start);
  }

  [[nodiscard]] llvm::SmallVector<std::int64_t, 32> candidatesFor(const Slot &slot) const {
    llvm::SmallVector<std::int64_t, 32> candidates;
    const Term *atom = slot.atom;
    if (atom->origins == Term::ArgumentCount) {
      for (std::int64_t count = 1; count <= budget::programArguments; ++count)
        candidates.push_back(options.defaults ? count : budget::programArguments + 1 - count);
      return candidates;
    }
    if (slot.range.isEmpty() || tries > budget::searchTries)
      return candidates;
    const auto add = [&](std::int64_t value) {
      if (slot.range.contains({value, value}) && !llvm::is_contained(candidates, value))
        candidates.push_back(value);
    };
    std::int64_t wanted = options.ordinary;
    for (const auto &[other, value] : options.exceptions)
      if (other->hash == atom->hash)
        wanted = value;
    add(std::clamp(wanted, slot.range.low, slot.range.high));
    for (const Term *equation : slot.equations)
      if (const std::optional<std::int64_t> solution = solve(equation, atom))
        add(*solution);
    // Values already chosen come next: they keep the atoms equal.
    for (const auto &[hash, chosen] : scenario.values)
      if (chosen.first->origins == atom->origins)
        add(chosen.second);
    llvm::for_each(slot.usual, add);
    return candidates;
  }

  llvm::ArrayRef<Fact> facts;
  const SearchOptions &options;
  Atoms atoms;
  std::vector<Atoms> atomsOfFact;
  std::deque<Slot> slots;
  /// The positions of the atoms that the latest failure depends on.
  llvm::SmallBitVector culprits;
  std::uint64_t tries = 0;
};

std::optional<Scenario> Scenario::find(llvm::ArrayRef<Fact> facts, const SearchOptions &options) {
  Search search(facts, options);
  return search.assignFrom(0) ? std::optional(std::move(search.scenario)) : std::nullopt;
}

std::optional<Scenario> Scenario::meeting(llvm::ArrayRef<Fact> facts) {
  Atoms atoms;
  for (const Fact &fact : facts)
    fact.condition->collectAtoms(atoms);
  llvm::erase_if(atoms, [](const Term *atom) { return atom->origins == Term::Lost; });
  return find(facts, {.terms = atoms});
}

std::optional<std::int64_t> Scenario::evaluate(const Term *term) const {
  if (term->kind == Kind::Atom)
    return valueOf(term->hash);
  if (term->kind == Kind::Select) {
    const auto chosen = evaluate(term->operands[0]);
    return chosen ? evaluate(term->operands[*chosen != 0 ? 1 : 2]) : std::nullopt;
  }
  llvm::SmallVector<std::int64_t, 4> operands;
  // One zero settles these, whatever the other operands are.
  const bool isProduct = term->kind == Kind::All || term->kind == Kind::Product;
  for (const Term *operand : term->operands) {
    const auto value = evaluate(operand);
    if (isProduct ? value == 0 : !value)
      return value;
    if (value)
      operands.push_back(*value);
  }
  if (operands.size() != term->operands.size())
    return std::nullopt;

  std::uint64_t result = term->kind == Kind::Sum ? term->constant : 1;
  switch (term->kind) {
  case Kind::Sum:
    for (const auto [operand, coefficient] : llvm::zip(operands, term->coefficients))
      result += static_cast<std::uint64_t>(operand) * static_cast<std::uint64_t>(coefficient);
    return result;
  case Kind::Operation:
    return fold(term->operation, term->type, operands[0], operands[1]);
  case Kind::Within:
    return term->bounds.contains({operands[0], operands[0]});
  case Kind::Not:
    return operands[0] == 0;
  default:
    for (const std::int64_t operand : operands)
      result *= static_cast<std::uint64_t>(operand);
    return result;
  }
}

Scenario Scenario::only(llvm::function_ref<bool(const Term *)> keep) const {
  Scenario result = *this;
  result.values.remove_if([&](const auto &entry) { return !keep(entry.second.first); });
  return result;
}

Scenario Scenario::inputs() const {
  return only([](const Term *atom) { return atom->origins & (Term::Input | Term::ArgumentCount); });
}

Inputs Scenario::inputsBehind(llvm::ArrayRef<const Term *> terms, bool withOpaque) const {
  Inputs needed;
  for (const auto &[hash, chosen] : values) {
    if (chosen.first->origins != Term::Input &&
        (chosen.first->origins != Term::Opaque || !withOpaque))
      continue;
    const Scenario without = only([&](const Term *atom) { return atom != chosen.first; });
    if (llvm::any_of(terms, [&](const Term *t) { return evaluate(t) && !without.evaluate(t); }))
      needed.push_back(chosen);
  }
  return needed;
}

} // namespace cuvet::engine
