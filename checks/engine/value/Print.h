// Terms and values as text, for the trace and for tests.
#pragma once

#include "checks/engine/value/Value.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet::engine {

/// As in "4 * input#3f1 + 8". An atom shows its origin and the start of its identity.
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Term &term);
/// As in "object 7 + 12" or "unknown#9c2 [lost]".
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Value &value);

} // namespace cuvet::engine
