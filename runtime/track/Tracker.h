// Hands each event to the trackers that it concerns.
#pragma once

#include "runtime/track/Copies.h"
#include "runtime/track/Failures.h"
#include "runtime/track/Launches.h"

namespace cuvet::runtime {

class Tracker {
public:
  explicit Tracker(Journal &journal) : ledger(journal) {}

  void on(const Started &event) { ledger.journal.add(event); }
  void on(const Site &event) { ledger.journal.add(event); }
  void on(const GpuUsed &event) { ledger.journal.add(event); }
  void on(const Gap &event) { ledger.journal.addGap(event.text); }
  void on(const KernelGap &event) { ledger.journal.addGap(event); }
  void on(const Allocated &event) { ledger.allocations.add(event); }
  void on(const Released &event) { ledger.allocations.release(event); }
  void on(const FreedOnHost &event);
  void on(const Copying &event) { copies.copying(event); }
  void on(const Returned &event);
  void on(const Fetched &event);
  void on(const KernelSeen &event);
  void on(const Launched &event);
  void on(const RanUntraced &event) { launches.ranUntraced(event); }
  void on(const KernelWatched &event);
  void on(const SharedLaidOut &event) { ledger.sharedArrays = event.arrays; }
  void on(const StillRunning &event);
  void on(const Stalled &event);
  void on(const Unordered &event);
  void on(const OutputLost &event);
  void on(const HostStrayed &event);
  void on(const IndexStrayed &event);
  void on(const LibraryMisused &event);
  void on(const Lack &event) { ledger.journal.add(event); }
  void on(const Running &event) { ledger.journal.add(event); }
  void on(const Tallied &event);
  void on(const Exited &event);

  [[nodiscard]] const Allocations &allocations() const { return ledger.allocations; }

private:
  Ledger ledger;
  Copies copies{ledger};
  Launches launches{ledger};
  Failures failures{ledger};
  std::map<std::uint32_t, Kernel> kernels;
  std::map<std::string, std::uint64_t> launchesByName;
  Launch patched;
  /// The findings that the last patched launch has been counted for.
  std::set<Counter> counted;
  std::set<SiteId> stores;
  /// The finding that explains why the last patched launch fails, or never ends.
  Counter fatalStall = 0;
  /// Its counters of `Running`, once it has taken long.
  Counter running = 0;
};

} // namespace cuvet::runtime
