#include "checks/engine/sampled/SkippedRounds.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {
namespace {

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

/// A counter that has moved by the same step in every round so far is taken to go on doing so.
Path skipping(std::uint64_t rounds, const Path &before, const Path &now, Path widened,
              const LoopVisit &visit) {
  const std::uint32_t base = now.frame().base;
  for (const auto &[index, first] : llvm::enumerate(*visit.afterFirstRound)) {
    Value value = now.registers[base + index];
    const Value &earlier = before.registers[base + index];
    const auto isAlike = [&](const Value &other) {
      return other.kind == Value::Kind::Integer && other.object == value.object;
    };
    const std::uint64_t step = static_cast<std::uint64_t>(value.bits) - earlier.bits;
    if (!isAlike(value) || !isAlike(earlier) || !isAlike(first) || step == 0 ||
        static_cast<std::uint64_t>(value.bits) - first.bits != step * (visit.rounds - 1))
      continue;
    value.bits = static_cast<std::int64_t>(value.bits + (step * rounds));
    widened.registers[base + index] = value;
  }
  widened.loops.clear();
  return widened;
}

} // namespace

/// The blocks in between are no likelier to stray than the first and the last.
bool SkippedRounds::isWanted() const {
  const std::int64_t block = walk.thread().blockNumber;
  return block == 0 || static_cast<double>(block + 1) == volumeOf(walk.launched.grid);
}

void SkippedRounds::noteFirstRound(const Path &path, LoopVisit &visit) const {
  if (!isWanted())
    return;
  const auto first = path.registers.begin() + path.frame().base;
  visit.afterFirstRound =
      std::make_shared<std::vector<Value>>(first, first + path.instruction().live);
}

void SkippedRounds::noteTest(const Path &path, const ir::Instruction &comparison) {
  // A loop's own test is followed anyway.
  if (path.instruction().index != 0)
    return;
  for (const LoopVisit &visit : path.loops) {
    const bool isLate = visit.summarisedRounds == 1;
    if ((visit.rounds != 1 && !isLate) || !visit.afterFirstRound || !path.isInside(visit))
      continue;
    const Value &a = walk.read(path, comparison.a);
    const Value &b = walk.read(path, comparison.b);
    if (!a.isInteger() || !b.isInteger())
      return;
    Gaps &known = gaps[{visit.serial, positionOf(path, false)}];
    (isLate ? known.late : known.early) = boundedDifference(a.bits, b.bits);
  }
}

llvm::SmallVector<std::int64_t> SkippedRounds::roundsToSkip(const LoopVisit &visit) const {
  llvm::SmallVector<std::int64_t> counts{visit.roundsLeft - 2};
  const std::int64_t between = visit.rounds - 2;
  for (auto each = gaps.lower_bound({visit.serial, 0});
       each != gaps.end() && each->first.first == visit.serial; ++each) {
    const auto [early, late] = each->second;
    if (!early || !late || early == late || (*late - *early) % between != 0)
      continue;
    const std::int64_t count = (*late / ((*early - *late) / between)) - 1;
    if (count >= 0 && count < counts.front() && !llvm::is_contained(counts, count) &&
        counts.size() <= budget::singledOutRounds)
      counts.push_back(count);
  }
  return counts;
}

void SkippedRounds::tryOut(const Path &before, const Path &now, const Path &widened,
                           const LoopVisit &visit) {
  const ir::Function &function = *now.frame().function;
  if (visit.rounds <= 2 || visit.roundsLeft <= 2 || !visit.afterFirstRound ||
      now.facts.size() != visit.factsKept || !hasOneExit(function, function.loops[visit.loop]))
    return;
  const std::uint64_t stepsPerRound = (walk.steps - visit.stepsAtEntry) / visit.rounds;
  for (const std::int64_t count : roundsToSkip(visit)) {
    walk.synchronisation.beginProbe(walk.loops.milestones != visit.milestonesAtEntry);
    walk.probe(skipping(count, before, now, widened, visit), visit, 4 * stepsPerRound);
  }
}

} // namespace cuvet::engine
