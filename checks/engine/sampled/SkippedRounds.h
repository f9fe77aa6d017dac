// When a counted loop is summarised, tries out the rounds in which something new is likeliest: its
// last, and those in which a test inside it changes its answer.
#pragma once

#include "checks/engine/state/Path.h"

namespace cuvet::engine {

class KernelWalk;

class SkippedRounds {
public:
  explicit SkippedRounds(KernelWalk &walk) : walk(walk) {}

  void noteFirstRound(const Path &path, LoopVisit &visit) const;
  /// The path is about to branch on a comparison of known values.
  void noteTest(const Path &path, const ir::Instruction &comparison);
  /// `before` and `now` start the last two exact rounds, and `widened` is their summary.
  void tryOut(const Path &before, const Path &now, const Path &widened, const LoopVisit &visit);

private:
  /// How far apart the two sides of a test are in the second round, and in the last exact one.
  struct Gaps {
    std::optional<std::int64_t> early;
    std::optional<std::int64_t> late;
  };

  [[nodiscard]] bool isWanted() const;
  [[nodiscard]] llvm::SmallVector<std::int64_t> roundsToSkip(const LoopVisit &visit) const;

  KernelWalk &walk;
  /// By the visit, and the test's position.
  std::map<std::pair<std::uint32_t, std::uint64_t>, Gaps> gaps;
};

} // namespace cuvet::engine
