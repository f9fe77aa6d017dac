// Which launches, copies and fills come before which. The device runs each as soon as it is queued,
// and so this, and never the timing, shows a missing wait.
#pragma once

#include "runtime/cpu/checks/Stamp.h"

#include <deque>

namespace cuvet::runtime::cpu {

struct Work {
  /// As in "'scale'" or "cudaMemcpyAsync".
  std::string name;
  SiteId site = 0;
  /// All work of one chain is ordered, by its ticks.
  std::size_t chain = 0;
  std::uint64_t tick = 0;
  /// The times of a kernel's stamps.
  Time first = 0;
  Time end = 0;
};

/// A vector clock: for each chain, the last work that is known to have ended.
struct Clock {
  std::vector<std::uint64_t> ticks;

  [[nodiscard]] bool covers(const Work &work) const {
    return work.chain < ticks.size() && ticks[work.chain] >= work.tick;
  }
  void join(const Clock &other);
};

class Timeline {
public:
  /// Starts work that comes after all that the clock and the host know of. The clock then covers
  /// it.
  void begin(Clock &clock, std::string name, SiteId site);
  void end();
  /// The running work takes the stamps from this time on, which the work before it has made.
  void takeOver(Time first);
  /// The first of so many new times. Workers may call this at once.
  Time take(Time count);

  /// The host learns that all this has ended.
  void wait(const Clock &clock);

  /// All stamps before this time are of work that the clock covers.
  [[nodiscard]] Time safeBelow(const Clock &clock) const;
  /// The kernel that made a stamp at this time, unless the clock covers it.
  [[nodiscard]] const Work *unorderedAt(Time time, const Clock &clock) const;

  Clock host;
  /// Covers all work so far.
  Clock all;
  /// The work that is running, or null; and what it comes after.
  Work *current = nullptr;
  Clock ofCurrent;

private:
  /// Each chain's work that the host has not waited for.
  std::vector<std::deque<Work>> pending;
  std::atomic<Time> next = 1;
};

} // namespace cuvet::runtime::cpu
