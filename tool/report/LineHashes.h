// The names by which GitHub's code scanning knows an alert again in a later commit.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cuvet {

/// Each line's `primaryLocationLineHash`. They equal those that GitHub's upload-sarif action works
/// out, which warns of any other.
std::vector<std::string> lineHashesOf(llvm::StringRef text);

} // namespace cuvet
