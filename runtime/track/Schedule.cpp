#include "runtime/track/Schedule.h"

#include <algorithm>

#include <ranges>
#include <utility>

namespace cuvet::runtime {
namespace {

void join(std::map<Address, std::uint64_t> &clock, const std::map<Address, std::uint64_t> &other) {
  for (const auto &[stream, tick] : other)
    clock[stream] = std::max(clock[stream], tick);
}

std::optional<Unordered> clash(const Job &earlier, const Job &later) {
  auto one = earlier.spans.begin();
  auto other = later.spans.begin();
  while (one != earlier.spans.end() && other != later.spans.end()) {
    const unsigned uses = one->uses | other->uses;
    const bool isHarmless = uses == Span::Read || uses == Span::Atomic;
    if (!isHarmless && one->start < other->end && other->start < one->end)
      return Unordered{{earlier.name, earlier.site, 0, one->uses != Span::Read},
                       {later.name, later.site, 0, other->uses != Span::Read},
                       std::max(one->start, other->start),
                       later.isFree};
    ++(one->end < other->end ? one : other);
  }
  return std::nullopt;
}

} // namespace

std::vector<Unordered> unorderedIn(const std::vector<Job> &graph) {
  std::vector<Unordered> found;
  std::vector<std::vector<bool>> ancestors;
  for (const Job &job : graph) {
    std::vector<bool> own(ancestors.size());
    for (const std::size_t parent : job.after) {
      own[parent] = true;
      for (std::size_t index = 0; index < parent; ++index)
        own[index] = own[index] || ancestors[parent][index];
    }
    for (std::size_t index = 0; index < own.size(); ++index)
      if (const auto pair = own[index] ? std::nullopt : clash(graph[index], job))
        found.push_back(*pair);
    ancestors.push_back(std::move(own));
  }
  return found;
}

void Schedule::streamCreated(Address stream, bool isBlocking, bool isPrograms) {
  streams[stream] = {{}, isBlocking, isPrograms};
}

void Schedule::streamDestroyed(Address stream) {
  if (const auto node = streams.extract(stream); node && node.mapped().isBlocking)
    join(departed, node.mapped().clock);
}

bool Schedule::mayOverlap(Address stream) const {
  const auto own = streams.find(stream);
  return (own != streams.end() && !own->second.isBlocking) ||
         std::ranges::any_of(streams, [&](const auto &entry) {
           const auto &[other, state] = entry;
           return other != stream && other != legacyStream &&
                  (state.isPrograms || pending.contains(other)) &&
                  (stream != legacyStream || !state.isBlocking);
         });
}

Schedule::Clock &Schedule::advance(Address stream) {
  Stream &own = streams[stream];
  if (stream == legacyStream) {
    join(own.clock, std::exchange(departed, {}));
    for (const Stream &other : std::views::values(streams))
      if (other.isBlocking)
        join(own.clock, other.clock);
  } else if (own.isBlocking) {
    join(own.clock, streams[legacyStream].clock);
  }

  // Only the streams with pending work matter, and a program may go through thousands.
  std::erase_if(own.clock, [&](const auto &entry) { return !pending.contains(entry.first); });
  return own.clock;
}

std::vector<Unordered> Schedule::queue(Address stream, Job job) {
  Clock &clock = advance(stream);
  std::vector<Unordered> found;
  if (job.spans.empty())
    return found;
  for (const auto &[other, list] : pending)
    for (auto work = list.rbegin();
         other != stream && work != list.rend() && work->tick > clock[other]; ++work)
      if (const auto pair = clash(work->job, job))
        found.push_back(*pair);
  std::deque<Queued> &own = pending[stream];
  own.push_back({clock[stream] = ++ticks, std::move(job)});
  if (own.size() > mostPending) {
    const Job oldest = std::move(own.front().job);
    own.pop_front();
    // Whatever is not ordered after it is not ordered after a later use of the same bytes either.
    isForgetful |= std::ranges::none_of(own, [&](const Queued &work) {
      return oldest.spans.empty() || work.job.spans == oldest.spans;
    });
  }
  return found;
}

void Schedule::record(Address event, Address stream) { events[event] = advance(stream); }

void Schedule::streamWaits(Address stream, Address event) {
  // One that was recorded unseen, as by another process, may stand for anything.
  if (events.contains(event))
    join(advance(stream), events[event]);
  else
    hostWaitsForAll();
}

void Schedule::hostLearns(const Clock &clock) {
  for (auto &[stream, list] : pending)
    while (!list.empty() && clock.contains(stream) && list.front().tick <= clock.at(stream))
      list.pop_front();
  std::erase_if(pending, [](const auto &entry) { return entry.second.empty(); });
}

void Schedule::hostWaitsForStream(Address stream) { hostLearns(advance(stream)); }

void Schedule::hostWaitsForEvent(Address event) { hostLearns(events[event]); }

void Schedule::hostWaitsForAll() { pending.clear(); }

std::optional<Unordered> Schedule::hostUses(Address address, bool isWrite, SiteId site) {
  const Job access{"", site, {{address, address + 1, isWrite ? Span::Write : Span::Read}}};
  for (const auto &[stream, list] : pending)
    for (const Queued &work : std::views::reverse(list))
      if (auto pair = clash(work.job, access)) {
        hostWaitsForStream(Address{stream});
        return pair;
      }
  return std::nullopt;
}

std::vector<Span> Schedule::unawaitedSpans() const {
  std::vector<Span> spans;
  for (const std::deque<Queued> &list : std::views::values(pending))
    for (const Queued &work : list)
      if (work.job.isShared)
        spans.insert(spans.end(), work.job.spans.begin(), work.job.spans.end());
  return spans;
}

void Schedule::released(Address start, Address end) {
  for (std::deque<Queued> &list : std::views::values(pending))
    for (Queued &work : list)
      std::erase_if(work.job.spans,
                    [&](const Span &span) { return span.start < end && start < span.end; });
}

} // namespace cuvet::runtime
