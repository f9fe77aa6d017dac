// Bounds a polynomial from above without a solver, by trading one unknown after another for a limit
// that a fact gives it: with `row < m` and `column < n`, `row * n + column` is at most `m * n - 1`.
//
// Each step adds a multiple of something that is known not to be negative, so each result is a
// proof.
#pragma once

#include "checks/engine/value/Algebra.h"

namespace cuvet::engine {

class Elimination {
public:
  /// Atoms of a higher rank are traded first, and only for lower ones. Rank 0 is for the sizes.
  using Rank = llvm::function_ref<std::uint32_t(const Term *atom)>;

  /// Facts that come earlier are tried earlier.
  Elimination(Terms &terms, llvm::ArrayRef<const Term *> facts, Rank rankOfAtom);

  /// False if it is not so, or not simple enough.
  bool isAtMost(const Term *a, const Term *b);
  bool isNotNegative(const Term *term) { return isAtMost(terms.constant(0), term); }
  /// Some upper bounds that hold nothing but sizes.
  llvm::SmallVector<const Term *> upperBounds(const Term *term);

private:
  /// `amount` is not negative, and `leader` is its factor of the highest rank.
  struct Slack {
    const Term *amount = nullptr;
    const Term *leader = nullptr;
  };
  /// The factor is `value` when `condition` holds.
  struct Case {
    const Term *condition = nullptr;
    const Term *value = nullptr;
  };

  void assume(const Term *condition);
  void addSlack(const Term *amount);
  [[nodiscard]] std::uint32_t rankOf(const Term *term) const;
  [[nodiscard]] const Term *leaderOf(const Term *term) const;
  /// What a factor's own form says of it.
  llvm::SmallVector<const Term *> slacksOf(const Term *factor);
  llvm::SmallVector<Case, 2> casesOf(const Term *factor);
  /// Offers upper bounds without the factor, until one is accepted.
  bool relax(const Term *term, const Term *factor, llvm::function_ref<bool(const Term *)> accept);
  bool isNotPositive(const Term *term);
  void collectBounds(const Term *term, llvm::SmallVectorImpl<const Term *> &bounds);

  Terms &terms;
  Rank rankOfAtom;
  llvm::SmallVector<Slack> slacks;
  std::uint32_t steps = 0;
};

} // namespace cuvet::engine
