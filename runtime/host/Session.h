// The one way from a device to the trackers, for all of the program's threads.
#pragma once

#include "runtime/track/Tracker.h"

#include <mutex>
#include <utility>

namespace cuvet::runtime {

inline Address addressOf(const void *pointer) { return reinterpret_cast<Address>(pointer); }

template <typename T = void> T *pointerTo(Address address) {
  return reinterpret_cast<T *>(address); // NOLINT(performance-no-int-to-ptr)
}

/// One object for the life of the process, never destroyed: callbacks come during exit too.
template <typename T> T &lasting() {
  static T &object = *new T;
  return object;
}

class Session {
public:
  /// False if the journal cannot be written.
  bool open(const std::string &folder, bool recordsEvents);

  template <typename Happening> void post(const Happening &event) {
    const std::scoped_lock lock(mutex);
    if (isRecording)
      journal->add(event, eventsFile);
    if (tracker)
      tracker->on(event);
  }

  /// Calls `reader` with the allocations. It must not call the driver.
  auto read(auto &&reader) {
    const std::scoped_lock lock(mutex);
    return reader(tracker->allocations());
  }

  /// The same frames always get the same site.
  SiteId siteOf(const std::vector<Frame> &frames);
  Counter reserve(unsigned count) { return journal->reserve(count); }
  std::uint64_t &counter(Counter number) { return (*journal)[number]; }
  void saveFile(const std::string &name, std::string_view bytes) { journal->append(name, bytes); }

private:
  std::recursive_mutex mutex;
  std::unique_ptr<Journal> journal;
  std::unique_ptr<Tracker> tracker;
  std::map<std::string, SiteId> sites;
  bool isRecording = false;
};

inline Session &session() { return lasting<Session>(); }

} // namespace cuvet::runtime
