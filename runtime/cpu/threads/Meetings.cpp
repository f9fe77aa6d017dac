#include "runtime/cpu/threads/Meetings.h"

#include "runtime/cpu/api/Lacks.h"
#include "runtime/cpu/threads/Grid.h"

#include <bit>
#include <span>

namespace cuvet::runtime::cpu {
namespace {

using __cuvet::Meeting;
using State = Thread::State;

void forEachLane(Lanes lanes, auto &&visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

Lanes lanesWhere(Lanes lanes, auto &&holds) {
  Lanes found = 0;
  forEachLane(lanes, [&](unsigned lane) { found |= Lanes{holds(lane)} << lane; });
  return found;
}

Thread *lanesOf(Block &block, const Warp &warp) {
  return &block.threads[(&warp - block.warps.data()) * laneCount];
}

/// The waiting lanes that make the same call as one of them.
Lanes companyOf(const Thread &thread, const Thread *lanes, Lanes waiting) {
  return lanesWhere(waiting, [&](unsigned lane) {
    const Thread &other = lanes[lane];
    return other.meeting == thread.meeting &&
           (thread.meeting == Meeting::Active ? other.code == thread.code
                                              : other.what == thread.what);
  });
}

void synchronise(Warp &warp, Thread *lanes, Lanes met) {
  if (met == warp.live) {
    warp.synced = warp.met;
    return;
  }
  std::array<Time, laneCount> known{};
  forEachLane(met, [&](unsigned lane) {
    std::ranges::transform(known, lanes[lane].more().syncedWith, known.begin(), std::ranges::max);
  });
  forEachLane(met, [&](unsigned lane) { known[lane] = warp.met; });
  forEachLane(met, [&](unsigned lane) { lanes[lane].rare->syncedWith = known; });
}

/// What one lane has acquired, the others have after a `__syncwarp`.
void shareKnowledge(Thread *lanes, Lanes met) {
  Knowledge all;
  forEachLane(met, [&](unsigned lane) {
    all.seen.add(lanes[lane].more().knowledge.seen);
    all.acquired.add(lanes[lane].rare->knowledge.acquired);
  });
  forEachLane(met, [&](unsigned lane) {
    lanes[lane].rare->knowledge.seen = all.seen;
    lanes[lane].rare->knowledge.acquired = all.acquired;
  });
}

void complete(Worker &worker, Warp &warp, Lanes met) {
  Block &block = *worker.block;
  Thread *lanes = lanesOf(block, warp);
  const Meeting kind = lanes[std::countr_zero(met)].meeting;
  std::array<__cuvet::Bits, laneCount> values{};
  forEachLane(met, [&](unsigned lane) { values[lane] = lanes[lane].value; });
  const Lanes ballot = kind == Meeting::Ballot
                           ? lanesWhere(met, [&](unsigned lane) { return values[lane] != 0; })
                           : met;
  forEachLane(met, [&](unsigned lane) {
    Thread &thread = lanes[lane];
    if (kind == Meeting::Shuffle && !(met >> thread.source & 1) && worker.grid->isSuspect)
      report(worker, Stalled::Cause::EndedLane, thread);
    thread.value =
        kind == Meeting::Shuffle ? values[thread.source]
        : kind == Meeting::Match
            ? lanesWhere(met, [&](unsigned other) { return values[other] == values[lane]; })
            : ballot;
    block.wake(thread);
  });
  warp.waiting &= ~met;
  warp.met = block.tick(worker);
  if (kind == Meeting::Sync)
    synchronise(warp, lanes, met);
  if (kind == Meeting::Sync && !worker.grid->channels.empty())
    shareKnowledge(lanes, met);
}

Stalled::Party partyOf(const Block &block, const Thread &thread) {
  const bool isAtBarrier = thread.state == State::AtBarrier || thread.state == State::AtGrid ||
                           thread.state == State::InGroup;
  return {{.site = thread.code ? siteOfCall(thread.code) : 0,
           .block = block.index,
           .thread = thread.index},
          1,
          isAtBarrier};
}

} // namespace

void releaseLanes(Worker &worker, Warp &warp, bool isQuiet) {
  const Thread *lanes = lanesOf(*worker.block, warp);
  const Thread *earliest = nullptr;
  for (Lanes rest = warp.waiting; rest != 0;) {
    const Thread &thread = lanes[std::countr_zero(rest)];
    const Lanes company = companyOf(thread, lanes, rest);
    rest &= ~company;
    if (thread.meeting == Meeting::Active) {
      earliest = earliest && earliest->code < thread.code ? earliest : &thread;
    } else if ((thread.what & warp.live & ~company) == 0) {
      complete(worker, warp, company);
      isQuiet = false;
    }
  }
  // The lanes that are furthest back in the code go first, and may then join the others.
  if (isQuiet && earliest)
    complete(worker, warp, companyOf(*earliest, lanes, warp.waiting));
}

bool releaseGroups(Worker &worker) {
  Block &block = *worker.block;
  bool hasReleased = false;
  for (const Thread &leader : block.threads) {
    if (leader.state != State::InGroup)
      continue;
    const auto group =
        std::span(block.threads)
            .subspan(leader.what,
                     std::min<std::size_t>(leader.source, block.threads.size() - leader.what));
    if (!std::ranges::all_of(group, [&](const Thread &thread) {
          return thread.state == State::Ended ||
                 (thread.state == State::InGroup && thread.source == leader.source);
        }))
      continue;
    // The group's own address stands for a flag that all of its threads set and wait on.
    const Address flag = addressOf(&group.front()) + (leader.source / laneCount);
    Channels &channels = worker.grid->channels;
    const Time now = block.tick(worker);
    for (const Thread &thread : group)
      channels.publish(channels[flag], block.index, thread.index, {now, 0});
    for (Thread &thread : group)
      if (thread.state == State::InGroup) {
        channels.see(flag, thread.more().knowledge.acquired, false);
        block.wake(thread);
      }
    hasReleased = true;
  }
  return hasReleased;
}

bool releaseStrandedLanes(Worker &worker) {
  for (Warp &warp : worker.block->warps) {
    if (warp.waiting == 0)
      continue;
    const Thread *lanes = lanesOf(*worker.block, warp);
    const Thread &thread = lanes[std::countr_zero(warp.waiting)];
    const Lanes company = companyOf(thread, lanes, warp.waiting);
    report(worker, Stalled::Cause::AbsentLane, thread,
           &lanes[std::countr_zero(thread.what & warp.live & ~company)]);
    complete(worker, warp, company);
    return true;
  }
  return false;
}

void addParties(std::vector<Stalled::Party> &parties, const Block &block) {
  for (const Thread &thread : block.threads) {
    if (thread.state == State::Ended || thread.state == State::Fresh)
      continue;
    const Stalled::Party party = partyOf(block, thread);
    const auto same = std::ranges::find(parties, party.first.site,
                                        [](const Stalled::Party &one) { return one.first.site; });
    if (same == parties.end())
      parties.push_back(party);
    else
      ++same->count;
  }
}

void reportSplitBarrier(Worker &worker) {
  const std::vector<Thread> &threads = worker.block->threads;
  const auto first = std::ranges::find_if(
      threads, [](const Thread &thread) { return thread.state != State::Ended; });
  const auto other = std::ranges::find_if(threads, [&](const Thread &thread) {
    return thread.state != State::Ended &&
           (thread.state != first->state || thread.what != first->what);
  });
  report(worker, Stalled::Cause::SplitBarrier, *first, other == threads.end() ? &*first : &*other);
}

void report(Worker &worker, Stalled::Cause cause, const Thread &thread, const Thread *other) {
  if (worker.isParallel) {
    worker.grid->isGivenUp = true;
    return;
  }
  // Once a thread has failed, the others may miss it.
  if (worker.grid->status != 0 ||
      !worker.grid->incidents.isFirst(thread.code, static_cast<Address>(cause)))
    return;
  Stalled stall{cause, {partyOf(*worker.block, thread)}};
  if (other)
    stall.parties.push_back(partyOf(*worker.block, *other));
  post(stall);
}

} // namespace cuvet::runtime::cpu
