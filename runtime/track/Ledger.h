// What all trackers share: the program's memory and kernels, and the way to report.
#pragma once

#include "runtime/journal/Journal.h"
#include "runtime/track/Allocations.h"

namespace cuvet::runtime {

struct Kernel {
  std::string mangled;
  std::string name;
  /// The CPU device's code for a call of Thrust or CUB, which has that call's name, unmangled.
  bool isAlgorithm = false;
  bool hasRun = false;
};

/// A launch, with its place among those of its kernel's name.
struct Launch : Launched {
  const Kernel *code = nullptr;
  std::uint64_t ordinal = 0;

  /// As in "the 4th launch of 'advance'".
  [[nodiscard]] std::string describe() const;
  /// As in "thread 3 of block (1, 0)".
  [[nodiscard]] std::string describe(const Touch &touch) const;
  /// "launched here with ...".
  [[nodiscard]] Remark remark() const;
};

class Ledger {
public:
  explicit Ledger(Journal &journal) : journal(journal) {}

  /// Writes the finding unless one of this check and `subject` was written before; by default the
  /// subject is its site. Returns its counter, as it was.
  Counter declare(Observed finding, std::uint64_t subject = 0);
  /// The same, and counts an occurrence.
  Counter report(Observed finding, std::uint64_t subject = 0);

  Journal &journal;
  Allocations allocations;
  /// Of the last patched launch, if they are known.
  std::vector<SharedLaidOut::Array> sharedArrays;
  /// The numbers of the allocations that the program tried to free, in the wrong way.
  std::set<std::uint64_t> misfreed;

private:
  std::map<std::tuple<CheckId, Severity, std::uint64_t>, Counter> declared;
};

} // namespace cuvet::runtime
