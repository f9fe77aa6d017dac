#include "runtime/cpu/checks/Races.h"

#include "runtime/cpu/api/Device.h"
#include "runtime/cpu/checks/Transfers.h"

namespace cuvet::runtime::cpu {
namespace {

using Kind = Touch::Kind;

const Work *otherWorkOf(const Worker &worker, Stamp stamp) {
  const Timeline &timeline = device().timeline;
  return stamp >= worker.safe && stamp < worker.first
             ? timeline.unorderedAt(timeOf(stamp), timeline.ofCurrent)
             : nullptr;
}

bool isInOwnWarp(const Worker &worker, Stamp stamp) {
  return threadOf(stamp) / laneCount == worker.thread->index / laneCount;
}

bool isStrong(Kind kind, Stamp flags, bool isOwnBlock) {
  return kind == Kind::Atomic ? isOwnBlock || !(flags & blockScopeFlag)
                              : (flags & volatileFlag) != 0;
}

/// The rows of the model's table that a run can tell.
bool isExempt(const Worker &worker, const Access &access, Stamp earlier, Kind earlierKind,
              bool isOwnBlock) {
  if (access.kind == Kind::Atomic && earlierKind == Kind::Atomic)
    return isOwnBlock;
  // An atomic of any scope is atomic for its own block's atomic loads.
  if (isOwnBlock && ((access.kind == Kind::Atomic && earlierKind == Kind::Read &&
                      isStrong(earlierKind, earlier, true)) ||
                     (earlierKind == Kind::Atomic && access.kind == Kind::Read &&
                      isStrong(access.kind, access.flags, true))))
    return true;
  // A read that only a shuffle or a vote keeps from another lane's write.
  if (isOwnBlock)
    return earlierKind == Kind::Read && isInOwnWarp(worker, earlier) &&
           timeOf(earlier) < worker.warp().met;
  // The block that has drawn the last ticket resets the counter.
  if (earlierKind == Kind::Atomic && worker.block->hasMadeAtomic &&
      worker.grid->channels.has(access.address))
    return true;
  // A read of what other blocks change with atomics, before its own block does.
  return (access.kind == Kind::Read && earlierKind == Kind::Atomic &&
          !worker.block->hasMadeAtomic) ||
         (access.kind == Kind::Atomic && earlierKind == Kind::Read && !(earlier & afterAtomicFlag));
}

} // namespace

bool isOrdered(Worker &worker, Stamp earlier, bool isShared, bool isVolatileRead) {
  const Time time = timeOf(earlier);
  if (time == never)
    return false;
  if (!isShared && earlier < worker.first)
    return !otherWorkOf(worker, earlier);
  const Block &block = *worker.block;
  const Thread &thread = *worker.thread;
  const bool isOwnBlock = isShared || block.owns(time);
  if (isOwnBlock && (earlier < worker.barrier || threadOf(earlier) == thread.index))
    return true;
  if (isOwnBlock && isInOwnWarp(worker, earlier) &&
      (time < worker.warp().synced ||
       (thread.rare && time < thread.rare->syncedWith[threadOf(earlier) % laneCount])))
    return true;
  Channels &channels = worker.grid->channels;
  if (channels.empty())
    return false;
  const std::uint64_t owner = isOwnBlock ? block.index : worker.grid->ownerOf(time);
  const auto vouch = [&](const Knowledge &knowledge) {
    return channels.vouchFor(knowledge.acquired, earlier, owner, isOwnBlock) ||
           (isVolatileRead && channels.vouchFor(knowledge.seen, earlier, owner, isOwnBlock));
  };
  return (thread.rare && vouch(thread.rare->knowledge)) || vouch(block.knowledge);
}

void judgeConflict(Worker &worker, const Access &access, const Buffer *buffer, Stamp earlier,
                   Kind earlierKind) {
  if (isOrdered(worker, earlier, !buffer,
                access.kind == Kind::Read && (access.flags & volatileFlag)))
    return;
  if (timeOf(earlier) == never)
    earlierKind = Kind::Write;
  const bool areBothStrong =
      isStrong(access.kind, access.flags, false) && isStrong(earlierKind, earlier, false);
  if (const Work *work = buffer ? otherWorkOf(worker, earlier) : nullptr) {
    if (areBothStrong)
      return;
    worker.runAlone();
    reportUnordered(*work, sites::codes[siteOf(earlier)], earlierKind != Kind::Read, access);
    return;
  }
  const bool isOwnBlock = !buffer || worker.block->owns(timeOf(earlier));
  if (isExempt(worker, access, earlier, earlierKind, isOwnBlock))
    return;
  worker.runAlone();
  Incidents &incidents = worker.grid->incidents;
  const unsigned site = sites::numberOf(access.code);
  const unsigned distance = !isOwnBlock ? 2 : isInOwnWarp(worker, earlier) ? 0 : 1;
  Incident &conflict = incidents.add(
      {Incident::Kind::Conflict, site, siteOf(earlier), buffer ? buffer->start : 0, distance}, [&] {
        Incident incident = worker.incidentAt(Incident::Kind::Conflict, access, !buffer);
        incident.touch.isStrong = isStrong(access.kind, access.flags, isOwnBlock);
        incident.earlier = {earlierKind, siteOf(earlier),
                            isOwnBlock ? worker.block->index
                                       : worker.grid->ownerOf(timeOf(earlier)),
                            threadOf(earlier), isStrong(earlierKind, earlier, isOwnBlock)};
        return incident;
      });
  if (access.kind == Kind::Write && earlierKind == Kind::Write)
    incidents.compareStore(access, conflict);
}

void addRead(Worker &worker, ReadStamps &reads, Stamp mine) {
  auto &[first, second] = reads;
  if (first < worker.first) {
    const Stamp replaced = std::exchange(first, mine);
    if (otherWorkOf(worker, replaced))
      second = replaced | wideFlag;
    return;
  }
  if (otherWorkOf(worker, second))
    return;
  if (!worker.block->owns(timeOf(first)))
    second = mine | wideFlag;
  else if (first < worker.barrier || threadOf(first) == threadOf(mine))
    first = mine;
  else if (second < worker.first || !(second & wideFlag))
    second = mine;
}

} // namespace cuvet::runtime::cpu
