// Translates the variables of CUDA's memory spaces.
#pragma once

#include "tool/cpu/Declarations.h"

namespace cuvet::cpu {

/// For each name of a `__shared__` variable, a statement that declares it as a reference into the
/// running block's shared memory.
using Bindings = std::map<llvm::StringRef, std::string>;

/// Turns a `__shared__` declaration into one of its types.
Bindings translateShared(Unit &unit, const Declaration &declaration);

/// Puts the statements after a token, and lets the lambdas from there up to `end` use the
/// references as they would the variables.
void bindShared(Unit &unit, const Bindings &bindings, Position after, Position end);

/// Tells the device of the variables that a declaration puts in its memory.
void registerSymbols(Unit &unit, const Declaration &declaration, bool isInFunction);

} // namespace cuvet::cpu
