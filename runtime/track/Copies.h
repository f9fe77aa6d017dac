// memcpy-direction, copies of freed memory, and the sizes by which the tool judges memcpy-size.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

class Copies {
public:
  explicit Copies(Ledger &ledger) : ledger(ledger) {}

  void copying(const Copying &copy);
  /// Returns the finding that explains the failure of this thread's copy, or 0.
  Counter explainFailure(const Returned &call);

private:
  [[nodiscard]] const Allocation *allocationOf(const Side &side) const;
  Counter checkPointer(const Copying &copy, const Side &side);
  Counter checkDirection(const Copying &copy);
  void recordExtent(const Copying &copy, const Side &side);

  Ledger &ledger;
  /// By thread, its latest copy and the finding about that.
  std::map<std::uint32_t, std::pair<Copying, Counter>> latest;
  /// The counters of the CopySide records, by site, side, origin and whether it is overrun.
  std::map<std::tuple<SiteId, bool, SiteId, bool>, std::vector<Counter>> buffers;
};

} // namespace cuvet::runtime
