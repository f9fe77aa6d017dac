// Tells the schedule of the program's streams, events and waits, and reports what it finds.
#pragma once

#include "runtime/track/Schedule.h"

#include <atomic>
#include <mutex>

namespace cuvet::runtime {

/// What a call says of streams, from its arguments once it has succeeded.
struct Queueing {
  enum class Kind : std::uint8_t {
    /// A copy, a fill or a free that is queued.
    Work,
    Create,
    CreateNonBlocking,
    Destroy,
    RecordEvent,
    StreamWaits,
    WaitForStream,
    WaitForEvent,
    /// Also whatever could order work in a way that is not followed.
    WaitForAll
  };
  Kind kind = Kind::Work;
  const void *stream = nullptr;
  const void *event = nullptr;
};

using QueueingReader = Queueing (*)(const void *parameters);
/// Null if the call says nothing. The name has no suffixes.
QueueingReader queueingReaderOf(std::string_view call);

/// The null stream is the thread's own in a call that was compiled so.
Address streamNamed(const void *stream, bool isPerThread);

class Streams {
public:
  void follow(const Queueing &step, bool isPerThread, bool isPrograms);
  bool mayOverlap(Address stream);
  void queue(Address stream, Job job);
  void queueGraph(Address stream, std::vector<Job> jobs);
  /// Returns whether it was reported.
  bool hostUses(Address address, bool isWrite, SiteId site);
  std::vector<Span> unawaitedSpans();
  void released(Address start, Address end);

private:
  std::mutex mutex;
  Schedule schedule;
  /// Whether any work so far has used memory that the host can use too.
  std::atomic<bool> hasShared;
};

} // namespace cuvet::runtime
