// Tells the checks where the host uses memory, itself or through a library.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

struct Invocation;

/// The instruction at which the path stands is about to use memory.
void announceAccess(World &world, Path &path, const Value &address, std::int64_t bytes,
                    bool isWrite);
/// A library function is.
void announceAccess(Invocation &call, const Value &address, const Value &bytes, bool isWrite);
/// What a library function is known to do with the pointers that it is given.
void announceArguments(Invocation &call);

} // namespace cuvet::engine
