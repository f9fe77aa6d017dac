// Tells a unit's declarations apart by their tokens, as far as the translation needs.
#pragma once

#include "tool/cpu/Unit.h"

namespace cuvet::cpu {

struct Declaration {
  /// Reads the one that starts at a position.
  static Declaration at(const Unit &unit, Position begin);

  Position begin = 0;
  /// Its `;`, or the `}` of its body.
  Position last = 0;
  /// The `(` of a function's parameters, and the `{` of its body or a class's; else 0.
  Position parameters = 0;
  Position body = 0;
  bool isTemplate = false;
  /// The words that stand outside all brackets.
  std::map<llvm::StringRef, Position> words;

  [[nodiscard]] bool has(llvm::StringRef word) const { return words.contains(word); }
  [[nodiscard]] bool definesFunction() const { return parameters && body; }
  [[nodiscard]] bool isForDevice() const { return has("__device__") || has("__global__"); }
};

/// Those of all namespaces and classes, but none inside a function.
std::vector<Declaration> declarationsIn(const Unit &unit);

/// The names that the tokens from `begin` up to `end` declare, one for each part between commas; 0
/// for a part that has none, as an unnamed parameter has.
std::vector<Position> declaredNames(const Unit &unit, Position begin, Position end,
                                    bool areParameters);

} // namespace cuvet::cpu
