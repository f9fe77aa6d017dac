#include "runtime/cpu/checks/Timeline.h"

#include "runtime/cpu/api/Lacks.h"

#include <algorithm>

namespace cuvet::runtime::cpu {

void Clock::join(const Clock &other) {
  ticks.resize(std::max(ticks.size(), other.ticks.size()));
  for (std::size_t chain = 0; chain < other.ticks.size(); ++chain)
    ticks[chain] = std::max(ticks[chain], other.ticks[chain]);
}

void Timeline::begin(Clock &clock, std::string name, SiteId site) {
  clock.join(host);
  clock.ticks.resize(all.ticks.size());
  std::size_t chain = 0;
  while (chain < all.ticks.size() && clock.ticks[chain] < all.ticks[chain])
    ++chain;
  if (chain == all.ticks.size()) {
    all.ticks.push_back(0);
    clock.ticks.push_back(0);
    pending.emplace_back();
  }
  clock.ticks[chain] = ++all.ticks[chain];
  current =
      &pending[chain].emplace_back(std::move(name), site, chain, all.ticks[chain], next, never);
  ofCurrent = clock;
}

void Timeline::end() { std::exchange(current, nullptr)->end = next; }

void Timeline::takeOver(Time first) {
  for (std::deque<Work> &chain : pending)
    for (auto work = chain.rbegin(); work != chain.rend() && work->end > first; ++work) {
      work->first = first;
      work->end = &*work == current ? never : first;
    }
}

Time Timeline::take(Time count) {
  constexpr Time last = never - (1U << 24U);
  const Time first = next.fetch_add(count, std::memory_order_relaxed);
  if (first > last)
    refuse(0, "the room to number so many blocks and barriers");
  return first;
}

void Timeline::wait(const Clock &clock) {
  host.join(clock);
  for (std::deque<Work> &chain : pending)
    while (!chain.empty() && host.covers(chain.front()) && &chain.front() != current)
      chain.pop_front();
}

Time Timeline::safeBelow(const Clock &clock) const {
  Time safe = never;
  for (const std::deque<Work> &chain : pending)
    if (const auto first = std::ranges::partition_point(
            chain, [&](const Work &work) { return clock.covers(work); });
        first != chain.end())
      safe = std::min(safe, first->first);
  return safe;
}

const Work *Timeline::unorderedAt(Time time, const Clock &clock) const {
  for (const std::deque<Work> &chain : pending) {
    if (chain.empty() || clock.covers(chain.back()))
      continue;
    const auto work = std::ranges::upper_bound(chain, time, {}, &Work::end);
    if (work != chain.end() && work->first <= time)
      return clock.covers(*work) ? nullptr : &*work;
  }
  return nullptr;
}

} // namespace cuvet::runtime::cpu
