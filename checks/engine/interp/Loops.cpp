// Loops are run while that is cheap and certain. After that each round forgets what it changed,
// until a round changes nothing more, and the exit taken in that round stands for all the others.
#include "checks/engine/state/Join.h"
#include "checks/engine/interp/Machine.h"

namespace cuvet::engine {
namespace {

constexpr std::uint32_t mostSummarisedRounds = 8;
/// Each level of nesting multiplies the rounds, so a walk with no steps to spare takes fewer.
constexpr std::uint32_t mostHurriedRounds = 3;

/// Whether its one test is the only way out of the loop.
bool hasOneExit(const ir::Function &function, const ir::Loop &loop) {
  const auto leaves = [&](std::uint32_t target) {
    return target < loop.head || target >= loop.exit;
  };
  return llvm::count_if(llvm::ArrayRef(function.code).slice(loop.head, loop.exit - loop.head),
                        [&](const ir::Instruction &in) {
                          return (in.op == ir::Op::Jump && leaves(in.target)) ||
                                 (in.op == ir::Op::Branch &&
                                  (leaves(in.target) || leaves(in.otherwise)));
                        }) == 1;
}

} // namespace

bool Machine::isInside(const Path &path, const LoopVisit &visit) {
  const Frame &frame = path.frames[visit.depth - 1];
  const ir::Loop &loop = frame.function->loops[visit.loop];
  return loop.head <= frame.pc && frame.pc < loop.exit;
}

const ir::Instruction *Machine::comparisonBefore(const Path &path, const ir::Instruction &branch) {
  if (path.frame().pc == 0)
    return nullptr;
  const ir::Instruction &previous = path.frame().function->code[path.frame().pc - 1];
  return previous.op == ir::Op::Compute && previous.result == branch.a ? &previous : nullptr;
}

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
  const ir::Instruction *comparison = comparisonBefore(path, test);
  if (!comparison)
    return;
  const Value &a = read(path, comparison->a);
  const Value &b = read(path, comparison->b);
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

/// A counter that has moved by the same step in every round so far is taken to go on doing so.
void Machine::skipToLastRounds(const Path &now, const Path &before, const Path &widened,
                               const LoopVisit &visit) {
  const Frame &frame = now.frame();
  if (!hasOneExit(*frame.function, frame.function->loops[visit.loop]))
    return;
  Path late = widened;
  const auto skipped = static_cast<std::uint64_t>(visit.roundsLeft - 2);
  for (const auto &[index, first] : llvm::enumerate(*visit.afterFirstRound)) {
    Value value = now.registers[frame.base + index];
    const Value &earlier = before.registers[frame.base + index];
    const auto isAlike = [&](const Value &other) {
      return other.kind == Value::Kind::Integer && other.object == value.object;
    };
    const std::uint64_t step = static_cast<std::uint64_t>(value.bits) - earlier.bits;

    if (!isAlike(value) || !isAlike(earlier) || !isAlike(first) || step == 0 ||
        static_cast<std::uint64_t>(value.bits) - first.bits != step * (visit.rounds - 1))
      continue;
    value.bits = static_cast<std::int64_t>(value.bits + (step * skipped));
    late.registers[frame.base + index] = value;
  }
  late.loops.clear();
  probe(late, visit);
}

Machine::Flow Machine::repeatLoop(Path &path, const ir::Instruction &instruction) {
  LoopVisit &visit = visitOf(path, instruction.index);
  if (++visit.rounds == 1 && localSpace == Space::Thread && !probed) {
    const auto first = path.registers.begin() + path.frame().base;
    visit.afterFirstRound = std::make_shared<std::vector<Value>>(
        first, first + path.frame().function->code[instruction.target].live);
  }
  if (!visit.before && !isTooLong(path, visit)) {
    path.frame().pc = instruction.target;
    return Flow::Continue;
  }
  if (visit.summarisedRounds == 1)
    summarised(milestones != visit.milestonesAtEntry);
  const bool isCounted = visit.summarisedRounds == 1 && visit.rounds > 2 && visit.roundsLeft > 2 &&
                         visit.afterFirstRound && path.facts.size() == visit.factsKept;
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
  const std::optional<Path> exact = isCounted ? std::optional(path) : std::nullopt;
  if (before && !widen(path, *before, world.objects, calculator) &&
      visit.summarisedRounds > (mayOwe ? 2 : 1))
    return Flow::End;
  if (exact)
    skipToLastRounds(*exact, *before, path, visit);
  if (++visit.summarisedRounds > (hasNoStepsToSpare() ? mostHurriedRounds : mostSummarisedRounds))
    return Flow::End;
  visit.before = std::make_shared<Path>(path);
  return Flow::Continue;
}

} // namespace cuvet::engine
