// Values for a program's inputs that lead down a given path: the witness of a finding.
#pragma once

#include "checks/engine/state/Facts.h"

#include <llvm/ADT/MapVector.h>

namespace cuvet::engine {

/// Inputs of the program, and the values that a witness gives them.
using Inputs = llvm::SmallVector<std::pair<const Term *, std::int64_t>>;

class Scenario {
public:
  /// What to look for in a scenario.
  struct SearchOptions {
    /// The terms that must get a value. Only facts that bear on them are consulted.
    llvm::ArrayRef<const Term *> terms;
    /// Run the program with as few arguments as it accepts, rather than with all of them.
    bool defaults = true;
    /// Every atom gets this value where the facts allow it, so that none is in a bad relation to
    /// another; otherwise it gets the nearest ordinary value that they do allow.
    std::int64_t ordinary = 1024;
    /// Atoms that should rather have another value.
    llvm::ArrayRef<std::pair<const Term *, std::int64_t>> exceptions;
  };

  /// A bounded search: it may miss a scenario, but one that it returns contradicts no fact.
  static std::optional<Scenario> find(llvm::ArrayRef<Fact> facts, const SearchOptions &options);
  /// One with a value for all that the facts rest on, but for what the walk has lost.
  static std::optional<Scenario> meeting(llvm::ArrayRef<Fact> facts);

  /// Gives nothing if the result depends on an atom without a value.
  [[nodiscard]] std::optional<std::int64_t> evaluate(const Term *term) const;

  void choose(const Term *atom, std::int64_t value) { values[atom->hash] = {atom, value}; }
  /// The value of the atom with this identity.
  [[nodiscard]] std::optional<std::int64_t> valueOf(std::uint64_t identity) const {
    const auto *found = values.find(identity);
    return found == values.end() ? std::nullopt : std::optional(found->second.second);
  }
  /// The same scenario with only the atoms that `keep` accepts.
  [[nodiscard]] Scenario only(llvm::function_ref<bool(const Term *)> keep) const;
  /// The same scenario with only what the user chooses.
  [[nodiscard]] Scenario inputs() const;

  /// The inputs without which one of the terms has no value here, with their values.
  [[nodiscard]] Inputs inputsBehind(llvm::ArrayRef<const Term *> terms,
                                    bool withOpaque = false) const;

private:
  class Search;
  llvm::SmallMapVector<std::uint64_t, std::pair<const Term *, std::int64_t>, 4> values;
};

} // namespace cuvet::engine
