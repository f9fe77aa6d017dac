// Puts questions about one symbolic walk to the solver, and makes its examples small.
#pragma once

#include "checks/engine/symbolic/SymbolicWalk.h"

namespace cuvet::engine {

/// Sizes with which the solver expects a fault, for the sampled walk to decide.
struct Example {
  Inputs sizes;
  llvm::SmallVector<Triple, 2> blocks;
  /// A guard that is expected to allow more than the loop round it reaches, and that loop's test.
  std::pair<ir::SiteId, ir::SiteId> idleGuard;

  /// For sizes that may be related out of sight: the one buffer whose overrun or race is to be
  /// believed.
  std::optional<ObjectId> onlyObject;

  bool isForAlignment = false;

  bool operator==(const Example &) const = default;
};

/// Sizes for which the grid has no blocks, though a loop's test lets the first thread work.
struct EmptyGrid {
  Inputs sizes;
  ir::SiteId guard = 0;
};

class Questions {
public:
  /// Tells the second thread's symbols from the first's.
  static constexpr std::uint64_t secondThread = 2;
  /// A size that is round, and large enough for most code.
  static constexpr std::int64_t ample = 1024;

  explicit Questions(SymbolicWalk &walk);

  /// All that is known of a thread that is there, as far as it bears on the guards and on
  /// `subjects`.
  [[nodiscard]] Conditions about(const Circumstances &there,
                                 llvm::ArrayRef<const Term *> subjects) const;
  /// What is known of the sizes is added to the conditions.
  Answer ask(Conditions conditions, bool withLargeLimits = false);
  [[nodiscard]] bool isSpent() const;

  /// The host's own atoms for the sizes in the conditions; nothing if one has none.
  [[nodiscard]] std::optional<Conditions> sizesIn(llvm::ArrayRef<const Term *> conditions) const;
  /// The least sizes that meet the conditions and the preconditions. `object` is the buffer that
  /// they are about, if there is one.
  std::optional<Example> exampleOf(Conditions conditions, ObjectId object, bool trustsGrid = true);
  void propose(const std::optional<Example> &example);
  /// A condition on the sizes that holds for all further questions.
  void assume(const Term *condition, std::string text);
  /// What the code takes for granted: that a division with no rest leaves none, and that a block
  /// has a usual size. Without `trustsGrid` the grid's own divisions are left out.
  [[nodiscard]] Conditions preconditions(bool trustsGrid) const;

  /// The buffers that are stored to with several strides which nothing tests. Any values that are
  /// made up for those may let two elements overlap, as no caller's would.
  [[nodiscard]] llvm::SmallVector<ObjectId, 2> withOpenLayout() const;

  /// Whether the code is ready for a division of sizes to leave a rest.
  [[nodiscard]] bool handlesRestOf(const Term *division) const;

  SymbolicWalk &walk;
  Symbols &symbols;
  Terms &terms;
  Lengths lengths;
  std::vector<Example> examples;
  std::optional<EmptyGrid> emptyGrid;
  Conditions assumed;
  /// The sizes that no access speaks of any more, since others settle them.
  Conditions replaced;
  std::set<std::string> assumptions;

private:
  [[nodiscard]] Conditions wholeVectors() const;
  [[nodiscard]] Conditions withSizes(Conditions conditions, bool withLargeLimits) const;

  std::uint64_t launch;
};

/// Whether the size only chooses how many threads a block has, and so is no size of the data.
bool choosesBlock(World &world, const Launch &launch, const Term *atom);

} // namespace cuvet::engine
