#include "checks/engine/interp/Loops.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/Invariant.h"
#include "checks/engine/state/Join.h"

namespace cuvet::engine {

void Loops::enter(Path &path, std::uint32_t loop) {
  llvm::erase_if(path.loops, [&](const LoopVisit &visit) { return !path.isInside(visit); });
  policy.willEnterLoop(path);
  LoopVisit &visit = visitOf(path, loop);
  if (policy.isHurried()) {
    visit.summarisedRounds = 1;
    visit.before = std::make_shared<Path>(path);
  }
}

LoopVisit &Loops::visitOf(Path &path, std::uint32_t loop) {
  const auto depth = static_cast<std::uint32_t>(path.frames.size());
  for (LoopVisit &visit : llvm::reverse(path.loops))
    if (visit.loop == loop && visit.depth == depth)
      return visit;
  return path.loops.emplace_back(
      LoopVisit{.depth = depth,
                .loop = loop,
                .serial = ++visits,
                .factsKept = static_cast<std::uint32_t>(path.facts.size()),
                .milestonesAtEntry = milestones,
                .stepsAtEntry = steps});
}

void Loops::predictRounds(Path &path, std::uint32_t loop, const Value &a, const Value &b) {
  if (a.kind != Value::Kind::Integer || b.kind != Value::Kind::Integer)
    return;
  LoopVisit &visit = visitOf(path, loop);
  const std::int64_t gap = std::abs(boundedDifference(a.bits, b.bits));
  const std::int64_t progress = visit.gap - gap;
  visit.roundsLeft = progress > 0 && progress == visit.progress ? gap / progress : 0;
  visit.gap = gap;
  visit.progress = progress;
}

Path &Loops::forkAtTest(Path &path, Paths &paths, const ir::Instruction &test, Fact fact) {
  LoopVisit &visit = visitOf(path, test.index);
  const std::uint32_t exit = path.frame().function->loops[test.index].exit;
  Fact leaves = fact;
  Fact &negated = test.target == exit ? fact : leaves;
  negated.condition = calculator.terms.negate(negated.condition);

  llvm::erase_if(paths, [&](const auto &other) {
    return other->leftLoop == visit.serial && other->leftInRound < visit.rounds;
  });
  Path &other = *paths.emplace_back(std::make_unique<Path>(path));
  other.frame().pc = exit;
  if (!visit.before || (leaves.condition->origins & (Term::Opaque | Term::Lost)) == 0)
    other.facts.push_back(leaves);
  path.facts.push_back(fact);
  path.frame().pc = test.target == exit ? test.otherwise : test.target;

  // A loop over the command line must not swallow the defaults that hold when it does not run.
  if (visit.rounds == 0 && (leaves.condition->origins & Term::ArgumentCount) != 0 &&
      decide(leaves.condition, Fact{calculator.terms.within(world.argumentCount, {1, 1})}) ==
          true) {
    visit.factsKept = path.facts.size();
    return other;
  }
  // Once a whole round has run on forgotten values, what is pending here really may be.
  if (visit.summarisedRounds <= 2 || !other.isPending()) {
    other.leftLoop = visit.serial;
    other.leftInRound = visit.rounds;
  }
  return other;
}

bool Loops::isTooLong(const Path &path, const LoopVisit &visit) const {
  const bool hasMilestones = milestones != visit.milestonesAtEntry;
  const bool isSweep = hasMilestones && visit.roundsLeft > 0 &&
                       visit.rounds + visit.roundsLeft <= budget::sweepRounds;
  if (path.facts.size() > visit.factsKept && !isSweep &&
      visit.rounds >= policy.uncertainRounds(hasMilestones))
    return true;
  std::uint64_t allowance = policy.loopAllowance(hasMilestones);
  if (llvm::any_of(path.loops, [&](const LoopVisit &v) { return v.before && path.isInside(v); }))
    allowance /= 8;
  const std::uint64_t spent = steps - visit.stepsAtEntry;
  if (isSweep)
    return spent > allowance * visit.rounds;
  const std::uint64_t roundsLeft = std::min<std::uint64_t>(visit.roundsLeft, allowance);
  // Summarising takes three rounds itself.
  if (visit.roundsLeft > 0 && visit.roundsLeft < 3 && spent < 2 * allowance)
    return false;
  return spent + (spent / visit.rounds * roundsLeft) > allowance;
}

/// A loop that goes on for as long as its input does has that input's length for its rounds.
void Loops::countItemsRead(const Path &path, LoopVisit &visit) {
  const auto *test = llvm::find_if(llvm::drop_begin(path.facts, visit.factsKept),
                                   [](Fact fact) { return (fact.flags & Value::MoreInput) != 0; });
  if (test == path.facts.end())
    return;
  Terms &terms = calculator.terms;
  const Term *items = terms.atom(world.freshIdentity(), Term::Opaque, {.low = 0}, test->site);
  visit.furtherRounds = terms.add(items, terms.constant(visit.rounds), -1);
}

bool Loops::repeat(Path &path, const ir::Instruction &instruction) {
  LoopVisit &visit = visitOf(path, instruction.index);
  invariant(visit.factsKept <= path.facts.size(), "a loop keeps only facts that the path has");
  path.frame().pc = instruction.target;
  if (++visit.rounds == 1)
    policy.repeating(path, visit);
  if (!visit.before && !isTooLong(path, visit))
    return true;

  const bool isFirstSummary = visit.summarisedRounds == 1;
  const bool hasMilestones = milestones != visit.milestonesAtEntry;
  if (isFirstSummary)
    countItemsRead(path, visit);
  const std::optional<Path> exact = isFirstSummary ? std::optional(path) : std::nullopt;
  // A thread that had to win at an atomic to go round is one of the winners in all later rounds.
  if (visit.rounds == 1 && path.facts.size() == visit.factsKept + 1 &&
      path.facts.back().reason == Fact::Reason::Branch &&
      (path.facts.back().flags & Value::Agreed) != 0)
    ++visit.factsKept;
  // Later rounds are not bound by what steered this one.
  if (llvm::any_of(llvm::drop_begin(path.facts, visit.factsKept), std::mem_fn(&Fact::isLostTurn)))
    path.doubt();
  path.facts.truncate(visit.factsKept);
  steps += path.memory.objects.size();

  const std::shared_ptr<const Path> before = std::exchange(visit.before, nullptr);
  // The first widening is always followed by a round, so that the loop's exit sees its effect.
  // A loop that may leave something pending gets one more, whose exit shows that.
  const bool isSettled = before && !widen(path, *before, world.objects, calculator,
                                          {visit.furtherRounds, isFirstSummary});
  if (isSettled && visit.summarisedRounds > (path.isPending() && hasMilestones ? 2 : 1))
    return false;
  if (exact)
    policy.summarised(*before, *exact, path, visit);
  if (++visit.summarisedRounds >
      (policy.isHurried() ? budget::hurriedSummaryRounds : budget::summaryRounds)) {
    policy.unsettled(path);
    return false;
  }
  visit.before = std::make_shared<Path>(path);
  return true;
}

} // namespace cuvet::engine
