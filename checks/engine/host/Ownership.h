// Who may have freed, or filled, the memory of a host path.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

struct Invocation;

/// Announces that the first argument is given back, and marks its object.
void release(Invocation &call);
/// Code that is out of sight may free whatever the pointer leads to.
void handOver(const World &world, Path &path, const Value &pointer);
/// Code that is out of sight may have filled any memory, or only what the GPU can reach.
void assumeAllWritten(const World &world, Path &path, bool onlyForGpu);
/// A pointer was stored at a lost address, which may be any that a table holds.
void assumePointersSet(World &world, Path &path);

} // namespace cuvet::engine
