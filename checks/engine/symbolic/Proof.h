// Tries to prove one run of a launch free of overruns and races, for all sizes, threads and rounds.
//
// What it cannot prove it turns into examples. It reports nothing itself, so its abstractions can
// cost a proof but cannot raise a false alarm.
#pragma once

#include "checks/engine/symbolic/Questions.h"

namespace cuvet::engine {

/// A fixed array that is large enough only up to some size.
struct FixedLimit {
  ir::SiteId site = 0;
  /// As in "n <= 256"; empty if it takes several sizes to say.
  std::string condition;
};

class Proof {
public:
  Proof(World &world, const Path &host, const Launch &launch);

  /// Null if the symbolic walk could not follow the whole kernel.
  [[nodiscard]] Questions *questions() const {
    return walk->summary.isIncomplete ? nullptr : asked.get();
  }
  [[nodiscard]] llvm::ArrayRef<Example> examples() const { return asked->examples; }

  /// In those of a sampled walk, whose steps are far cheaper.
  [[nodiscard]] std::uint64_t steps() const { return 1000 + (10 * walk->steps); }

  bool isInBounds = false;
  bool isRaceFree = false;

  std::vector<FixedLimit> limits;

private:
  Hindsight hindsight;
  std::unique_ptr<SymbolicWalk> walk;
  std::unique_ptr<Questions> asked;
};

// Its parts.
bool proveBounds(Questions &questions, std::vector<FixedLimit> &limits);
bool proveRaceFreedom(Questions &questions);
/// Proposes sizes with which a guard allows elements that no thread comes to.
void lookForShortfalls(Questions &questions, const Path &host);
/// Proposes sizes with which a vector lies at an address that does not suit it.
void lookForMisalignment(Questions &questions);

} // namespace cuvet::engine
