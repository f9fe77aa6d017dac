// Reads JSON that may have been saved by anything.
#pragma once

#include <llvm/Support/JSON.h>

namespace cuvet {

/// Passes over a byte-order mark, and refuses a nesting that would overflow the parser's stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef text);

} // namespace cuvet
