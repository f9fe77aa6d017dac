// call-failed, launch-config and shared-memory-size: failures that the program does not get over.
#pragma once

#include "runtime/track/Ledger.h"

#include <optional>

namespace cuvet::runtime {

/// A failure is reported at once, because the program may die of it, and withdrawn if the program
/// recovers.
class Failures {
public:
  explicit Failures(Ledger &ledger) : ledger(ledger) {}

  void launched(const Launch &launch);
  /// `explanation` is the finding that another tracker made for this failure, or 0.
  void returned(const Returned &event, Counter explanation);
  void fetched(const Fetched &event);
  void kernelFaulted(const Launch &launch, Status status, Counter explanation);
  void exited(const Exited &event);

  /// Whether a call has told the program of a failure that still stands.
  [[nodiscard]] bool hasReachedProgram() const;

private:
  struct Standing {
    Counter counter = 0;
    Returned call;
    /// Of a rejected launch.
    const Kernel *kernel = nullptr;
    bool isFetched = false;
    /// The program went on to further work.
    bool isPassed = false;
    std::uint64_t times = 1;
  };

  void stand(Standing failure);
  void withdraw(auto &&isRecovered);
  /// Returns whether the status is a kernel's fault.
  bool attributeFault(const Caller &caller, const std::string &call, Status status);

  Ledger &ledger;
  std::vector<Standing> standing;
  std::optional<Launch> lastUnpatched;
  Counter fault = 0;
  bool isFaultSeen = false;
};

} // namespace cuvet::runtime
