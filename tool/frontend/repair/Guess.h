// Declarations that make the uses of an unknown name parse, in terms of `cuvet_unknown.h`.
#pragma once

#include "tool/frontend/repair/Usage.h"

namespace cuvet::frontend {

/// As in `gpuErrchk` or `CUDA_SAFE_CALL`.
bool looksLikeCheck(llvm::StringRef name);

class Guesser {
public:
  /// `isLibrary` says that what is missing is some library's, whose functions know nothing of the
  /// program's launches and variables.
  std::string declare(const std::string &name, const Usage &usage, bool isLibrary);
  /// What an unknown type needs for these uses of members.
  static std::string declareMembers(const Usage &members);
  /// Whether the name would be declared as a variable, which is more likely misspelt than missing.
  static bool isVariable(llvm::StringRef name, const Usage &usage);

private:
  std::string declareIn(bool isInClass, const std::string &name, const Usage &usage,
                        bool isLibrary);

  /// Constants need a value to parse. Each has its own, for the sake of `case` labels, and an odd
  /// one, since the arrays of that length lose it.
  unsigned nextValue = 1009;
};

} // namespace cuvet::frontend
