// Loops are run while that is cheap and certain. After that each round forgets what it changed,
// until a round changes nothing more, and the exit taken in that round stands for all the others.
#include "checks/engine/path/Join.h"
#include "checks/engine/walk/Machine.h"

namespace cuvet::engine {
namespace {

constexpr std::uint32_t mostSummarisedRounds = 8;
/// Each level of nesting multiplies the rounds, so a walk with no steps to spare takes fewer.
constexpr std::uint32_t mostHurriedRounds = 3;

bool isInside(const Path &path, const LoopVisit &visit) {
  const Frame &frame = path.frames[visit.depth - 1];
  const ir::Loop &loop = frame.function->loops[visit.loop];
  return loop.head <= frame.pc && frame.pc < loop.exit;
}

} // namespace

bool Machine::hasNoStepsToSpare() const {
  return loopAllowance(true) == 0 && localSpace == Space::Stack;
}

void Machine::enterLoop(Path &path, std::uint32_t loop) {
  llvm::erase_if(path.loops, [&](const LoopVisit &visit) { return !isInside(path, visit); });
  LoopVisit &visit = visitOf(path, loop);
  // With no steps to spare, even the first round is part of the summary.
  if (hasNoStepsToSpare()) {
    visit.summarisedRounds = 1;
    visit.before = std::make_shared<Path>(path);
  }
}

LoopVisit &Machine::visitOf(Path &path, std::uint32_t loop) {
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

void Machine::predictRounds(Path &path, const ir::Instruction &test) {
  const ir::Instruction &comparison = path.frame().function->code[path.frame().pc - 1];
  if (comparison.op != ir::Op::Compute || comparison.result != test.a)
    return;
  const Value &a = read(path, comparison.a);
  const Value &b = read(path, comparison.b);
  if (a.kind != Value::Kind::Integer || b.kind != Value::Kind::Integer)
    return;
  LoopVisit &visit = visitOf(path, test.index);
  // Quartered, so that neither difference can overflow.
  const auto bounded = [](std::int64_t n) {
    return std::clamp(n, -Interval::infinity / 4, Interval::infinity / 4);
  };
  const std::int64_t gap = std::abs(bounded(a.bits) - bounded(b.bits));
  const std::int64_t progress = visit.gap - gap;
  visit.roundsLeft = progress > 0 && progress == visit.progress ? gap / progress : 0;
  visit.gap = gap;
  visit.progress = progress;
}

void Machine::forkAtLoopTest(Path &path, Paths &paths, const ir::Instruction &test, Fact fact) {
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
    return;
  }
  // Once a whole round has run on forgotten values, what the path owes here it really may owe.
  if (visit.summarisedRounds > 2 && !other.debts.empty())
    return;
  other.leftLoop = visit.serial;
  other.leftInRound = visit.rounds;
}

bool Machine::isTooLong(const Path &path, const LoopVisit &visit) const {
  const bool hasMilestones = milestones != visit.milestonesAtEntry;
  if (path.facts.size() > visit.factsKept &&
      visit.rounds >= (hasMilestones && localSpace == Space::Stack ? 4 : 1))
    return true;
  std::uint64_t allowance = loopAllowance(hasMilestones);
  if (llvm::any_of(path.loops, [&](const LoopVisit &v) { return v.before && isInside(path, v); }))
    allowance /= 8;
  const std::uint64_t spent = steps - visit.stepsAtEntry;
  const std::uint64_t roundsLeft = std::min<std::uint64_t>(visit.roundsLeft, allowance);
  // Summarising takes three rounds itself.
  if (visit.roundsLeft > 0 && visit.roundsLeft < 3 && spent < 2 * allowance)
    return false;
  return spent + (spent / visit.rounds * roundsLeft) > allowance;
}

Machine::Flow Machine::repeatLoop(Path &path, const ir::Instruction &instruction) {
  LoopVisit &visit = visitOf(path, instruction.index);
  ++visit.rounds;
  if (!visit.before && !isTooLong(path, visit)) {
    path.frame().pc = instruction.target;
    return Flow::Continue;
  }
  if (!visit.before)
    summarised(milestones != visit.milestonesAtEntry);
  path.frame().pc = instruction.target;

  // Later rounds are not bound by what steered this one.
  path.areDebtsDoubtful |=
      !path.debts.empty() && llvm::any_of(llvm::ArrayRef(path.facts).drop_front(visit.factsKept),
                                          std::mem_fn(&Fact::isLostTurn));
  path.facts.truncate(visit.factsKept);

  steps += path.memory.objects.size();
  const std::shared_ptr<const Path> before = std::exchange(visit.before, nullptr);
  // The first widening is always followed by a round, so that the loop's exit sees its effect.
  // A loop that may leave debts gets one more, whose exit shows them.
  const bool mayOwe = !path.debts.empty() && milestones != visit.milestonesAtEntry;
  if (before && !widen(path, *before, world.objects, calculator) &&
      visit.summarisedRounds > (mayOwe ? 2 : 1))
    return Flow::End;
  if (++visit.summarisedRounds > (hasNoStepsToSpare() ? mostHurriedRounds : mostSummarisedRounds))
    return Flow::End;
  visit.before = std::make_shared<Path>(path);
  return Flow::Continue;
}

} // namespace cuvet::engine
