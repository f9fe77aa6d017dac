// The headers for which cuvet has its own, whether or not the real ones can be found.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cuvet::frontend {

/// The text that takes the place of a header, as an `#include` spells it.
std::optional<std::string> standInFor(llvm::StringRef header);

bool seemsToUseTorch(llvm::StringRef source);

} // namespace cuvet::frontend
