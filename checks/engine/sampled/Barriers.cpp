// The part of KernelWalk in which threads wait for each other.
#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {

void KernelWalk::wait(Invocation &call, Scope scope) {
  if (probed)
    return;
  ++milestones;
  call.waits = true;
  if (scope == Scope::Warp) {
    ++thread().warpPhase;
    return;
  }
  current->waitsForBlock = true;
  if (scope == Scope::Grid) {
    ++thread().gridPhase;
    sawEverything = false;
    memory.distrust(false);
  }
}

void KernelWalk::waitForWholeBlock(Invocation &call) {
  wait(call, Scope::Block);
  if (probed)
    return;
  current->barrier = mix(call.path.frame().context, call.path.frame().pc);
  current->barrierSite = call.site;
  current->barrierRounds = 0;
  for (const LoopVisit &visit : call.path.loops)
    if (isInside(call.path, visit))
      current->barrierRounds = mix(current->barrierRounds, visit.rounds);
  // Its other paths are further on, so they have gone round this barrier.
  for (const std::unique_ptr<Path> &other : current->paths) {
    if (other->hasReturned)
      continue;
    const auto [mine, theirs] = std::ranges::mismatch(call.path.facts, other->facts, {},
                                                      &Fact::condition, &Fact::condition);
    if (mine != call.path.facts.end())
      current->barrierGuards.push_back(*mine);
    else if (theirs != other->facts.end())
      current->barrierGuards.push_back(*theirs);
    else
      current->isUnsure = true;
  }
}

void KernelWalk::compareBarriers(llvm::MutableArrayRef<Runner> runners) {
  const auto isSure = [](const Runner &r) {
    return !r.isUnsure && r.thread.drift == 0 && !r.thread.isElected;
  };
  const auto *waiting =
      llvm::find_if(runners, [&](const Runner &r) { return r.barrier != 0 && isSure(r); });
  if (waiting == runners.end())
    return;
  // A test that the walk has lost track of may be one on which all threads agree.
  const auto turnOf = [](const Runner &runner, const Runner &other) -> const Fact * {
    for (const Fact &guard : runner.barrierGuards)
      if ((guard.flags & (Value::Lost | Value::Blurred | Value::Agreed)) == 0 &&
          (guard.reason == Fact::Reason::Branch || guard.marks != 0) &&
          llvm::any_of(other.barrierGuards,
                       [&](const Fact &twin) { return twin.site == guard.site; }) &&
          llvm::none_of(other.barrierGuards,
                        [&](const Fact &twin) { return twin.condition == guard.condition; }))
        return &guard;
    return nullptr;
  };
  for (const Runner &other : runners) {
    if (!isSure(other) || (other.paths.empty() ? other.thread.hasReturned : other.barrier == 0))
      continue;
    Divergence divergence{waiting->barrierSite, waiting->thread, other.thread};
    const bool isFree = waiting->barrierGuards.empty() && other.barrierGuards.empty();
    if (other.barrier == waiting->barrier &&
        (other.barrierRounds == waiting->barrierRounds || !isFree || other.thread.hasTestedData ||
         waiting->thread.hasTestedData)) {
      const Fact *turn = turnOf(*waiting, other);
      if (!turn)
        continue;
      divergence.test = turn->site;
      divergence.isOnData = turn->marks != 0;
    } else if (!isFree) {
      continue;
    } else if (other.barrier != 0) {
      divergence.elsewhere = other.barrierSite;
    }
    emit(&Observer::diverged, divergence);
    for (Runner &runner : runners)
      runner.isUnsure = true;
    return;
  }
}

void KernelWalk::releaseBlock(llvm::MutableArrayRef<Runner> runners) {
  compareBarriers(runners);
  const auto *first = llvm::find_if(runners, std::mem_fn(&Runner::waitsForBlock));
  const bool areInStep = llvm::all_of(runners, [&](const Runner &runner) {
    return !runner.waitsForBlock || runner.barrier == first->barrier;
  });
  for (Runner &runner : runners) {
    // Threads that came from different barriers are at places that need not meet.
    if (!areInStep)
      runner.thread.drift = mix(runner.barrier, runner.thread.drift) | 1U;
    runner.isUnsure |= !areInStep;
    runner.barrier = 0;
    runner.barrierGuards.clear();
  }
  // One thread may have taken a lock for its whole block.
  const auto winner =
      llvm::find_if(runners, [](const Runner &runner) { return runner.thread.isElected; });
  const Thread elected = winner == runners.end() ? Thread{} : winner->thread;
  for (Runner &runner : runners) {
    runner.waitsForBlock = false;
    if (elected.isElected && !runner.thread.isElected)
      runner.thread.contest = elected.contest;
    runner.thread.isElected = elected.isElected;
    runner.thread.warpPhase = 0;
    ++runner.thread.blockPhase;
  }
}

} // namespace cuvet::engine
