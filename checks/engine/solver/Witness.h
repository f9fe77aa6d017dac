// Looks for a run of the program in which a condition on sizes holds.
#pragma once

#include "checks/engine/solver/Scenario.h"

namespace cuvet::engine {

struct Witness {
  enum class Extent : std::uint8_t {
    /// For every value tried, of inputs and of unknown data alike.
    Always,
    /// When the program runs with its own defaults.
    ByDefault,
    /// For some ordinary input.
    ForInput,
  };
  Extent extent = Extent::Always;
  Scenario scenario;
  /// For `ForInput`: the inputs that the condition depends on.
  Inputs inputs;
};

/// Runs in which `premise` fails, such as those with nothing to copy, are not counted. The scenario
/// also gives a value to each term in `shown`.
std::optional<Witness> findWitness(const Term *condition, const Term *premise,
                                   llvm::ArrayRef<Fact> facts, llvm::ArrayRef<const Term *> shown);

} // namespace cuvet::engine
