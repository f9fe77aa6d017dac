#include "checks/engine/sampled/BlockRunner.h"

#include "checks/engine/Budgets.h"
#include "checks/engine/Invariant.h"

namespace cuvet::engine {
namespace {

/// Starting a thread costs about as much as this many instructions.
constexpr std::uint64_t threadSteps = 15;

std::int64_t linear(const Triple &index, const Triple &extent) {
  return static_cast<std::int64_t>(
      (((static_cast<std::uint64_t>(index[2]) * extent[1]) + index[1]) * extent[0]) + index[0]);
}

/// The path of a waiting thread that stands at the barrier.
const Path &waitingPathOf(const Runner &runner) { return *runner.paths.back(); }

/// The tests of unknown values that lead a waiting thread to its barrier rather than round it;
/// nothing if it can go round for a reason that was lost.
std::optional<Facts> guardsOf(const Runner &runner) {
  Facts guards;
  if (!runner.wait)
    return guards;
  const Path &waiting = waitingPathOf(runner);
  for (const std::unique_ptr<Path> &other : runner.paths) {
    if (other->hasReturned || (comparePositions(*other, waiting) == 0 &&
                               (*other)[Phase::slot].interval == waiting[Phase::slot].interval))
      continue;
    const auto [mine, theirs] =
        std::ranges::mismatch(waiting.facts, other->facts, {}, &Fact::condition, &Fact::condition);
    if (mine == waiting.facts.end() && theirs == other->facts.end())
      return std::nullopt;
    guards.push_back(mine != waiting.facts.end() ? *mine : *theirs);
  }
  return guards;
}

bool hasCondition(llvm::ArrayRef<Fact> facts, const Fact &like) {
  return llvm::any_of(facts, [&](const Fact &fact) { return fact.condition == like.condition; });
}

/// A test that both make, of values of their own. If the walk has lost track of either value, the
/// two may be the same.
const Fact *turnBetween(llvm::ArrayRef<Fact> mine, llvm::ArrayRef<Fact> theirs) {
  const auto isOwn = [](const Fact &fact) {
    return (fact.flags & (Value::Lost | Value::Blurred | Value::Agreed)) == 0;
  };
  for (const Fact &guard : mine)
    if (isOwn(guard) && (guard.reason == Fact::Reason::Branch || guard.marks != 0) &&
        llvm::any_of(theirs,
                     [&](const Fact &twin) { return twin.site == guard.site && isOwn(twin); }) &&
        !hasCondition(theirs, guard))
      return &guard;
  return nullptr;
}

} // namespace

bool BlockRunner::resume(Runner &runner) {
  const std::uint64_t before = runner.steps;
  const auto stop = walk.resume(runner, budget::kernelSteps -
                                            std::min<std::uint64_t>(budget::kernelSteps, steps));
  steps += runner.steps - before;
  // Giving up early on threads that are too slow leaves more steps for a smaller sample.
  const bool isTooSlow = runner.steps * (walk.launched.sampled / 8) > 2ULL * budget::kernelSteps;
  return stop != Machine::Stop::OutOfSteps && !isTooSlow;
}

bool BlockRunner::run(const Triple &block) {
  runners.clear();
  runners.resize(indices.size());
  releases = 0;
  hasGuardedBarriers = false;
  for (auto [runner, index] : llvm::zip(runners, indices)) {
    runner.thread = {.block = block,
                     .index = index,
                     .blockNumber = linear(block, walk.launched.grid),
                     .number = static_cast<std::int32_t>(linear(index, walk.launched.block))};
    runner.paths.push_back(std::make_unique<Path>(start));
    steps += threadSteps;
    if (!resume(runner))
      return false;
  }

  const auto isReady = [](const Runner &runner) { return !runner.paths.empty() && !runner.wait; };
  while (llvm::any_of(runners, [](const Runner &runner) { return !runner.paths.empty(); })) {
    if (llvm::none_of(runners, isReady))
      release();
    for (Runner &runner : runners)
      if (isReady(runner) && !resume(runner))
        return false;
  }
  for (const Runner &runner : runners)
    walk.emit(&Observer::threadEnded, runner.thread);
  compareGridBarriers();
  walk.memory.device.endBlock();
  walk.synchronisation.endBlock();
  return true;
}

void BlockRunner::report(const Divergence &divergence) {
  walk.audit.lower(Property::Races, Assurance::Undecided, divergence.site, seenRace);
  walk.emit(&Observer::diverged, divergence);
}

void BlockRunner::compareBarriers(std::uint64_t position) {
  const auto waiting = llvm::find_if(runners, [&](const Runner &runner) {
    return runner.wait && runner.wait->position == position && runner.wait->isForAll &&
           !runner.isUnsure && guardsOf(runner);
  });
  if (waiting == runners.end())
    return;
  const Facts guards = guardsOf(*waiting).value_or(Facts());
  const Runner::Wait wait = waiting->wait.value_or(Runner::Wait());
  hasGuardedBarriers |= !guards.empty();

  for (const Runner &other : runners) {
    if (other.isUnsure || (other.wait ? !other.wait->isForAll : other.thread.hasReturned))
      continue;
    const std::optional<Facts> others = guardsOf(other);
    const bool isFree = guards.empty() && others && others->empty();
    const bool isHere = other.wait && other.wait->position == wait.position;
    const bool isInRound = isHere && other.wait->round == wait.round;
    if (isInRound && others && guards.size() == others->size() &&
        llvm::all_of(guards, [&](const Fact &guard) { return hasCondition(*others, guard); }))
      continue;

    Divergence divergence{wait.site, waiting->thread, other.thread};
    const bool mayHaveSkipped = other.thread.hasTestedData || waiting->thread.hasTestedData;
    if (const Fact *turn = isHere && others ? turnBetween(guards, *others) : nullptr) {
      divergence.test = turn->site;
      divergence.isOnData = turn->marks != 0;
    } else if (!isFree || (isHere && mayHaveSkipped)) {
      walk.audit.lower(Property::Races, Assurance::Undecided, wait.site,
                       "it is not known whether all threads of the block come to this barrier");
      continue;
    } else if (other.wait) {
      divergence.elsewhere = other.wait->site;
    }
    report(divergence);
    for (Runner &runner : runners)
      runner.isUnsure = true;
    return;
  }
}

void BlockRunner::compareGridBarriers() {
  Runner &first = runners.front();
  if (first.isUnsure || hasGuardedBarriers || first.thread.hasSkippedRounds ||
      first.thread.hasTestedData)
    return;
  if (!reference) {
    reference = std::move(first);
  } else if (first.gridBarriers != reference->gridBarriers) {
    const bool isAhead = first.gridBarriers > reference->gridBarriers;
    const Runner &waiting = isAhead ? first : *reference;
    report({.site = waiting.gridBarrierSite,
            .waiting = waiting.thread,
            .absent = (isAhead ? *reference : first).thread,
            .isOfGrid = true});
  }
}

/// Only the threads that are furthest behind go on. So threads that have parted, or have summarised
/// a loop at different rounds, come together again at the next barrier that they share.
void BlockRunner::release() {
  const Runner *earliest = nullptr;
  Runner::Wait wait;
  bool areInStep = true;
  bool hasWaited = false;
  for (const Runner &runner : runners) {
    hasWaited |= runner.thread.hasWaited;
    if (!runner.wait)
      continue;
    const bool isElsewhere = earliest && runner.wait->position != wait.position;
    areInStep &= !isElsewhere;
    if (!earliest ||
        (isElsewhere && comparePositions(waitingPathOf(runner), waitingPathOf(*earliest)) < 0)) {
      earliest = &runner;
      wait = *runner.wait;
    }
  }
  invariant(earliest != nullptr, "a block is let go on only when a thread waits");
  compareBarriers(wait.position);
  const bool isSure =
      areInStep && wait.isForAll && walk.sawEverything && !waitingPathOf(*earliest).isInLoop();

  ++releases;
  for (Runner &runner : runners) {
    runner.isUnsure = !isSure && (runner.isUnsure || !areInStep);
    // Different parts of a block may wait at different calls for one barrier object.
    if (!runner.wait || (runner.wait->position != wait.position && runner.wait->isForAll))
      continue;
    runner.wait.reset();
    // One thread may have waited for its whole block.
    runner.thread.hasWaited = hasWaited;
    runner.thread.warpPhase = 0;
    runner.thread.blockPhase = releases;
  }
}

} // namespace cuvet::engine
