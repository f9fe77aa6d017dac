// Makes one path out of two that are at the same instruction.
#pragma once

#include "checks/engine/state/Object.h"
#include "checks/engine/state/Path.h"
#include "checks/engine/value/Calculator.h"

namespace cuvet::engine {

/// Whether merging would lose only numbers, and nothing about where pointers point or what is owed.
bool areAlike(const Path &a, const Path &b, const Objects &objects);

/// Makes `path` stand for `other` too. Numbers that differ become choices between the two.
void merge(Path &path, const Path &other, Objects &objects, Calculator &calculator);

/// Forgets whatever has changed since `before`, a round earlier. Returns whether that lost anything
/// new, in which case the loop needs another round.
bool widen(Path &path, const Path &before, Objects &objects, Calculator &calculator);

/// A pointer to an object that stands for any of those allocated like `object`.
Value summaryOf(ObjectId object, Objects &objects, Memory &memory);

} // namespace cuvet::engine
