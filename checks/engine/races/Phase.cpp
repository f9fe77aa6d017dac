#include "checks/engine/races/Phase.h"

namespace cuvet::engine {
namespace {

/// Threads may summarise a loop at different rounds, so all summarised rounds go by one number.
constexpr std::uint32_t anyLaterRound = UINT32_MAX;

std::uint32_t roundOf(const LoopVisit &visit) {
  return visit.isWidened() ? anyLaterRound : visit.rounds;
}

auto *findLike(auto &all, const Meetings &like) {
  auto *found = llvm::find_if(all, [&](const Meetings &other) {
    return other.kind == like.kind && other.team == like.team && other.object == like.object;
  });
  return found == all.end() ? nullptr : found;
}

} // namespace

Team Team::warpOf(const Thread &thread, std::uint32_t lanes) {
  return {thread.number - thread.lane(), limits::threadsPerWarp, lanes};
}

Team Team::tileOf(const Thread &thread, std::int64_t size) {
  const auto count = static_cast<std::int32_t>(size);
  return {thread.number / count * count, count};
}

bool Team::holds(const Thread &a, const Thread &b) const {
  const auto has = [&](const Thread &thread) {
    return thread.number >= first && thread.number - first < count &&
           (lanes >> thread.lane() & 1U) != 0;
  };
  return spansBlocks || (a.blockNumber == b.blockNumber && has(a) && has(b));
}

std::uint64_t positionOf(const Path &path, bool withRounds) {
  std::uint64_t position = mix(path.frame().context, path.frame().pc);
  for (const LoopVisit &visit : path.loops)
    if (withRounds && path.isInside(visit))
      position = mix(position, roundOf(visit));
  return position;
}

void Phase::beginStretch(Stretch *other) {
  stretch = &stretches->emplace_back(Stretch{{stretch, other}});
}

void Phase::endStretch(std::uint64_t next) const {
  const std::uint64_t bit = std::uint64_t{1} << (next == 0 ? 0 : 1 + (next % 63));
  for (llvm::SmallVector<Stretch *> pending{stretch}; !pending.empty();)
    if (Stretch *each = pending.pop_back_val(); each && (each->ends & bit) == 0) {
      each->ends |= bit;
      llvm::append_range(pending, each->before);
    }
}

void Phase::nameInterval() {
  interval = barrier;
  for (const std::uint32_t round : llvm::make_second_range(rounds))
    interval = mix(interval, round);
}

void Phase::passBlockBarrier(const Path &path) {
  barrier = positionOf(path, false);
  endStretch(barrier);
  stretch = nullptr;
  beginStretch();
  rounds.clear();
  for (const LoopVisit &visit : path.loops)
    if (path.isInside(visit))
      rounds.emplace_back(visit.serial, roundOf(visit));
  nameInterval();
  barrierSite = path.instruction().site;
  barrierCaller = path.outermostCall();
  llvm::erase_if(meetings, [](const Meetings &m) { return !m.team.spansBlocks && m.object == 0; });
  hasForkedInLoop = isBlurred = false;
}

void Phase::arrive(const Path &path, Meetings::Kind kind, const Team &team, std::uint64_t object) {
  const Meetings first{kind, team, object};
  Meetings *met = findLike(meetings, first);
  if (!met)
    met = &meetings.emplace_back(first);
  ++met->arrivals;
  if (object == 0)
    met->awaited = met->arrivals;
  met->last = positionOf(path, true);
  met->site = path.instruction().site;
  met->isUnsure = false;
}

void Phase::await(std::uint64_t object) {
  for (Meetings &met : meetings)
    if (met.object == object)
      met.awaited = met.arrivals;
}

void Phase::fork(const Path &path, const LoopVisit *left) {
  beginStretch();
  hasForkedInLoop |= left != nullptr || path.isInLoop();
  if (!left || !left->before)
    return;
  for (auto &[visit, round] : rounds)
    if (visit == left->serial)
      round = anyLaterRound;
  nameInterval();
}

bool Phase::isAlike(const Attachment &other, bool /*hasEitherReturned*/) const {
  return interval == static_cast<const Phase &>(other).interval;
}

std::shared_ptr<Attachment> Phase::mergedWith(const Attachment &other) const {
  const auto &theirs = static_cast<const Phase &>(other);
  auto merged = std::make_shared<Phase>(*this);
  merged->beginStretch(theirs.stretch);
  merged->hasForkedInLoop |= theirs.hasForkedInLoop;
  merged->isBlurred |= theirs.isBlurred || interval != theirs.interval;
  for (Meetings &mine : merged->meetings)
    mine.isUnsure |= findLike(theirs.meetings, mine) == nullptr;
  for (const Meetings &met : theirs.meetings) {
    Meetings *mine = findLike(merged->meetings, met);
    if (!mine) {
      merged->meetings.emplace_back(met).isUnsure = true;
      continue;
    }
    const bool isUnsure = mine->isUnsure || met.isUnsure || mine->last != met.last ||
                          mine->arrivals != met.arrivals || mine->awaited != met.awaited;
    if (std::tie(met.arrivals, met.awaited) > std::tie(mine->arrivals, mine->awaited))
      *mine = met;
    mine->isUnsure = isUnsure;
  }
  return merged;
}

} // namespace cuvet::engine
