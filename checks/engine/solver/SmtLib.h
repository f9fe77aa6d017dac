// Terms in the language that solvers read, as integers without a width.
#pragma once

#include "checks/engine/value/Term.h"

#include <string>

namespace cuvet::engine {

/// Declares what the conditions hold, and asserts them. An operation that the language has no
/// exact form for may have any value that its operands allow. The atom at position `i` of `atoms`
/// is called `ai`.
std::string assertInSmtLib(llvm::ArrayRef<const Term *> conditions,
                           llvm::SmallVectorImpl<const Term *> &atoms);

} // namespace cuvet::engine
