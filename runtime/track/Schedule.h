// Which launches, copies and frees the program's streams, events and waits put before which. It
// goes by the calls alone, so the timing of a run neither shows nor hides a missing wait.
#pragma once

#include "runtime/track/Events.h"

#include <deque>
#include <map>
#include <optional>

namespace cuvet::runtime {

/// Bytes that a piece of work uses in one way.
struct Span {
  enum Use : std::uint8_t { Read = 1, Write = 2, Atomic = 4 };
  Address start = 0;
  Address end = 0;
  std::uint8_t uses = Read;

  bool operator==(const Span &) const = default;
};

struct Job {
  /// As in "'scale'" or "cudaMemcpyAsync".
  std::string name;
  SiteId site = 0;
  /// Sorted, and apart. Empty if they are not known.
  std::vector<Span> spans;
  bool isFree = false;
  /// Some of its spans are in memory that the host can use.
  bool isShared = false;
  /// In a graph, the earlier jobs that it depends on.
  std::vector<std::size_t> after;
};

/// The pairs of a graph's jobs that use the same bytes, and have no path between them.
std::vector<Unordered> unorderedIn(const std::vector<Job> &graph);

class Schedule {
public:
  static constexpr Address legacyStream = 1;
  /// Of each stream. A program that never waits would otherwise compare ever more pairs.
  static constexpr std::size_t mostPending = 256;

  /// One that is not announced counts as blocking.
  void streamCreated(Address stream, bool isBlocking, bool isPrograms);
  void streamDestroyed(Address stream);
  /// Whether the program has another stream whose work could run beside this one's.
  [[nodiscard]] bool mayOverlap(Address stream) const;

  /// Returns the earlier work that it is not ordered after, and should be.
  std::vector<Unordered> queue(Address stream, Job job);
  void record(Address event, Address stream);
  void streamWaits(Address stream, Address event);
  void hostWaitsForStream(Address stream);
  void hostWaitsForEvent(Address event);
  void hostWaitsForAll();
  /// The unawaited work that the host's own access clashes with, if any. It then counts as awaited.
  std::optional<Unordered> hostUses(Address address, bool isWrite, SiteId site);
  /// Of the unawaited work that `isShared` with the host.
  [[nodiscard]] std::vector<Span> unawaitedSpans() const;
  /// What is next allocated there has nothing to do with what was.
  void released(Address start, Address end);
  /// Whether some work was dropped for being past `mostPending`, and nothing stands in for it.
  [[nodiscard]] bool hasForgotten() const { return isForgetful; }

private:
  /// For each stream, the last of its work that is known to have ended.
  using Clock = std::map<Address, std::uint64_t>;
  struct Stream {
    Clock clock;
    bool isBlocking = true;
    bool isPrograms = false;
  };
  struct Queued {
    std::uint64_t tick = 0;
    Job job;
  };

  /// The stream's clock, with all that its next work comes after.
  Clock &advance(Address stream);
  void hostLearns(const Clock &clock);

  std::map<Address, Stream> streams;
  std::map<Address, Clock> events;
  /// Of the blocking streams that have been destroyed.
  Clock departed;

  /// By stream, the work that the host has not waited for.
  std::map<Address, std::deque<Queued>> pending;
  std::uint64_t ticks = 0;
  bool isForgetful = false;
};

} // namespace cuvet::runtime
