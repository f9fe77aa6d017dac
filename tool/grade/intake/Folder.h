// The entries of a folder that was handed in.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cuvet::grade {

/// Their names, sorted, without what operating systems, editors and build tools leave about.
llvm::Expected<std::vector<std::string>> entriesOf(const std::string &folder);

/// A link to one is none.
bool isRealFolder(const std::string &path);

} // namespace cuvet::grade
