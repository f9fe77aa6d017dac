// unchecked-launch, and the counts of launches: each site's, and the unwatched.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

/// A launch counts as unchecked from when it is made until its thread asks for the last error, so
/// the counters are right whenever the program dies.
class Launches {
public:
  explicit Launches(Ledger &ledger) : ledger(ledger) {}

  void launched(const Launch &launch);
  void ranUntraced(const RanUntraced &event);
  void fetched(const Fetched &event);
  void kernelFaulted(const Launch &launch, Status status);

private:
  struct SiteCounters {
    Counter reached = 0;
    Counter unchecked = 0;
  };
  using Debts = std::vector<std::pair<Counter, std::uint64_t>>;

  void owe(const Caller &caller, Counter counter);
  /// `kernel` is null if it is not known.
  void countUnwatched(const Excuse &excuse, const Kernel *kernel);

  Ledger &ledger;
  std::map<std::pair<SiteId, std::uint32_t>, SiteCounters> sites;
  std::map<std::tuple<Excuse::Reason, std::string, const Kernel *>, Counter> unwatched;
  /// By thread and runtime.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Debts> debts;
};

} // namespace cuvet::runtime
