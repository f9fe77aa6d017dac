// The conditions that hold on a path.
#pragma once

#include "checks/engine/value/Value.h"

namespace cuvet::engine {

struct Fact {
  enum class Reason : std::uint8_t {
    Branch,
    /// A loop's own test.
    Loop,
    /// Either of two paths that have since met.
    Merge,
  };

  const Term *condition = nullptr;
  Reason reason = Reason::Branch;
  /// Those of the value that was tested.
  std::uint16_t flags = 0;
  std::uint32_t marks = 0;
  ir::SiteId site = 0;

  /// It compares with a bound, rather than with one value.
  [[nodiscard]] bool isThreshold() const {
    return condition->kind == Term::Kind::Within && !condition->bounds.isPoint();
  }
  /// The path took a branch on something that the walk has lost track of.
  [[nodiscard]] bool isLostTurn() const {
    return reason != Reason::Loop && (condition->origins & Term::Lost) != 0;
  }
};

using Facts = llvm::SmallVector<Fact, 2>;

/// The values that `term` can have where the facts hold.
Interval rangeOf(const Term *term, llvm::ArrayRef<Fact> facts);

/// Whether the condition holds, if the facts settle it.
std::optional<bool> decide(const Term *condition, llvm::ArrayRef<Fact> facts);

/// The facts of the form `term == number`, also from within a conjunction.
llvm::SmallVector<const Term *> equationsIn(llvm::ArrayRef<Fact> facts);
/// The opaque atoms that an equation gives as a sum of other things.
llvm::SmallVector<const Term *, 2> solvableIn(const Term *equation);
/// The term whose value a simple condition tests.
const Term *subjectOf(const Term *condition);

} // namespace cuvet::engine
