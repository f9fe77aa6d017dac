// What a macro or function that is wrapped round a CUDA call does when the call fails.
#pragma once

#include "tool/fix/Surroundings.h"

namespace cuvet {

struct Reaction {
  /// What it may do, itself or through the macros and functions that it uses.
  bool exits = false;
  bool throws = false;
  bool returns = false;
  bool jumps = false;
  /// It does one of those for every error, in every configuration.
  bool isCertain = false;
  /// It is one statement, which evaluates the call once and leaves no loop.
  bool isWellFormed = true;
  /// It names nothing that only some functions can see.
  bool isSelfContained = true;
};

/// `token` is where in `source` the wrapper would be used.
Reaction reactionOf(llvm::StringRef wrapper, const SourceText &source, std::size_t token,
                    Surroundings &surroundings);

} // namespace cuvet
