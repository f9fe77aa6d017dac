#include "checks/engine/sampled/Synchronisation.h"

#include "checks/engine/models/Invocation.h"
#include "checks/engine/sampled/KernelWalk.h"

namespace cuvet::engine {

bool Synchronisation::isPhaseKnown() const { return !walk.isProbing() || !isProbeAdrift; }

bool Synchronisation::mayWait() {
  isProbeAdrift = true;
  return !walk.isProbing();
}

void Synchronisation::suspendForBlock(Invocation &call, bool isForAll) {
  ++walk.loops.milestones;
  call.waits = true;
  Runner::Wait wait{
      .position = positionOf(call.path, false), .site = call.site, .isForAll = isForAll};
  for (const LoopVisit &visit : call.path.loops)
    if (call.path.isInside(visit))
      wait.round = mix(wait.round, visit.rounds);
  walk.runner().wait = wait;
}

void Synchronisation::waitForBlock(Invocation &call) {
  if (!mayWait())
    return;
  call.path.edit(Phase::slot).passBlockBarrier(call.path);
  // A copy that nothing has waited for may land on this side of the barrier too.
  for (const std::vector<Access> &batch : walk.runner().copies)
    for (Access copy : batch) {
      copy.guards = call.path.facts;
      walk.memory.log(call.path, copy);
    }
  suspendForBlock(call, true);
}

void Synchronisation::waitForGrid(Invocation &call) {
  if (!mayWait())
    return;
  waitForBlock(call);
  call.path.edit(Phase::slot).arrive(call.path, Meetings::Kind::Barrier, Team::grid());
  ++walk.runner().gridBarriers;
  walk.runner().gridBarrierSite = call.site;
  walk.sawEverything = false;
  walk.memory.device.distrust(false);
}

void Synchronisation::meet(Invocation &call, Meetings::Kind kind, const Team &team,
                           std::uint64_t object) {
  if (!mayWait())
    return;
  call.path.edit(Phase::slot).arrive(call.path, kind, team, object);
  if (object != 0 || kind == Meetings::Kind::Unseen)
    return;
  if (team.spansBlocks)
    walk.memory.device.distrust(false);
  if (team.count > limits::threadsPerWarp) {
    suspendForBlock(call, false);
    return;
  }
  if (kind == Meetings::Kind::Barrier && team.lanes != UINT32_MAX &&
      partialMasks.insert(team.lanes).second)
    for (const std::uint64_t mask : partialMasks)
      if (const std::uint64_t both = mask & team.lanes;
          both != 0 && both != mask && both != team.lanes)
        walk.log.overlappingMask = call.site;
  ++walk.thread().warpPhase;
  // The other lanes' stores must be there to see; a shuffle promises nothing of them.
  if (kind != Meetings::Kind::Convergence) {
    ++walk.loops.milestones;
    call.waits = true;
  }
}

void Synchronisation::await(Invocation &call, std::uint64_t object) {
  if (!mayWait())
    return;
  call.path.edit(Phase::slot).await(object);
  suspendForBlock(call, false);
}

void Synchronisation::fence(Scope scope) {
  walk.log.handoffs.fenced(walk.log.next(walk.thread()), scope);
}

void Synchronisation::testedFlag(const Path &path, const Fact &fact) {
  using enum Handoffs::Source;
  const bool isForTurn =
      (fact.flags & Value::Positional) != 0 || subjectOf(fact.condition)->kind == Term::Kind::Sum;
  const Handoffs::Source own = isForTurn && fact.reason == Fact::Reason::Loop ? Turn : Own;
  const bool isRelayed = (fact.flags & Value::Relayed) != 0 && own != Turn;
  walk.log.handoffs.tested(walk.log.next(walk.thread()), positionOf(path, false),
                           isRelayed ? Block : own, fact.marks);
  walk.thread().hasWaited |= !fact.isThreshold() || fact.reason == Fact::Reason::Loop;
}

void Synchronisation::waitedForFlag(const Path &path) {
  walk.log.handoffs.tested(walk.log.next(walk.thread()), positionOf(path, false),
                           Handoffs::Source::Wait);
  walk.thread().hasWaited = true;
}

void Synchronisation::exchange(Invocation &call, std::uint32_t mask, const Value &mine,
                               std::function<std::optional<Value>(const Lanes &)> combine) {
  const Thread &thread = walk.thread();
  const ir::Operand result = call.path.instruction().result;
  if (walk.isProbing() || !walk.launched.hasWholeBlocks || result == ir::noOperand ||
      (mask >> thread.lane() & 1U) == 0)
    return;
  std::uint64_t key = mix(positionOf(call.path, false), thread.warp(), mask);
  for (const LoopVisit &visit : call.path.loops)
    if (call.path.isInside(visit))
      key = mix(key, visit.rounds);
  Board &board = boards[key];
  // Lanes that have gone round the call on an unknown test may be here for all that is known.
  board.isGivenUp |= !walk.runner().paths.empty();
  if (board.isGivenUp)
    return;
  board.lanes[thread.lane()] = mine;
  const auto lanes = static_cast<std::int64_t>(volumeOf(walk.launched.block)) -
                     (thread.warp() * limits::threadsPerWarp);
  mask &= llvm::maskTrailingOnes<std::uint32_t>(std::min(lanes, limits::threadsPerWarp));
  call.waits = true;
  walk.runner().finishExchange = [&board, mask, result, combine = std::move(combine)](Path &path) {
    for (const auto [lane, value] : llvm::enumerate(board.lanes))
      board.isGivenUp |= (mask >> lane & 1U) != 0 && !value;
    if (const auto value = board.isGivenUp ? std::nullopt : combine(board.lanes))
      path.registers[path.frame().base + result] = *value;
  };
}

} // namespace cuvet::engine
