// memcpy-direction, copies of freed memory, and the sizes by which the tool judges memcpy-size.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

class Copies {
public:
  explicit Copies(Ledger &ledger) : ledger(ledger) {}

  /// Returns the finding that would explain the call's failure, or 0.
  Counter copying(const Copying &copy);

private:
  Counter checkPointer(const Copying &copy, const Side &side);
  Counter checkDirection(const Copying &copy);
  void recordExtent(const Copying &copy, const Side &side);

  Ledger &ledger;
  /// The counters of the Buffer records, by site, side, origin and whether it is overrun.
  std::map<std::tuple<SiteId, bool, SiteId, bool>, std::vector<Counter>> buffers;
};

} // namespace cuvet::runtime
