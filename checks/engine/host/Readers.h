// A function that parses a file has loops and branches enough to lose the sizes that it reads.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

inline bool isReader(const ir::Function &function) {
  return (function.traits & (ir::ReadsInput | ir::Launches)) == ir::ReadsInput;
}

/// The path is about to return from such a function. Each lost number that it hands back becomes a
/// size of which nothing is known, but which from now on is at least equal to itself.
void takeLostForInput(World &world, Path &path);

} // namespace cuvet::engine
