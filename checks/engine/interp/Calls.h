// Entering and leaving functions.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

/// `slot` is where a result of class type is built. Missing arguments are lost values.
void enterFunction(World &world, Path &path, const ir::Function &function, const Value &slot,
                   llvm::ArrayRef<Value> arguments);
/// Hands the result to the caller, which goes on after its call.
void leaveFunction(Path &path);

/// The method that a virtual call means for an object that starts with `type`, the number of its
/// class; 0 if that is not known.
ir::FunctionId overriderFor(const ir::Program &program, const ir::Call &call, const Value &type);
/// How many calls of the function the path is in.
std::size_t activeCalls(const Path &path, const ir::Function &function);
bool alwaysCallsItself(const ir::Program &program, const ir::Function &function);

} // namespace cuvet::engine
