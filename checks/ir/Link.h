// Joins the translation units of a program by name.
#pragma once

#include "checks/ir/Program.h"

#include <llvm/ADT/ArrayRef.h>

namespace cuvet::ir {

/// Points each declaration at its definition, then works out callers and traits. A unit prefers its
/// own definitions, and never takes one from a unit with a different `main`. May be repeated.
void link(Program &program);

/// The functions that `function` calls directly, launches, or takes the address of.
std::vector<FunctionId> referencesOf(const Program &program, const Function &function);

/// The methods that a virtual call can mean, whatever the class of its object; none for another
/// call.
std::vector<FunctionId> overridersOf(const Program &program, const Call &call);

/// Its references, and the overriders that it may call.
std::vector<FunctionId> targetsOf(const Program &program, const Function &function);

using Edges = decltype(&referencesOf);

/// The functions given, and all that they refer to, directly or not.
std::vector<const Function *> reachableFrom(const Program &program,
                                            llvm::ArrayRef<const Function *> starts,
                                            Edges edges = referencesOf);

/// The host's static variables that a call of `function` could change.
std::vector<VariableId> staticsWithinReach(const Program &program, const Function &function);
/// The `__device__`, `__constant__` and `__managed__` variables that a kernel may use.
std::vector<VariableId> deviceVariablesWithinReach(const Program &program, const Function &kernel);

} // namespace cuvet::ir
