// Makes one path out of two that are at the same instruction.
#pragma once

#include "checks/engine/state/Object.h"
#include "checks/engine/state/Path.h"
#include "checks/engine/value/Calculator.h"

namespace cuvet::engine {

/// Whether merging would lose nothing about where pointers point.
bool haveLikePointers(const Path &a, const Path &b, const Objects &objects);
bool haveLikeAttachments(const Path &a, const Path &b);

/// Makes `path` stand for `other` too. Numbers that differ become choices between the two.
void merge(Path &path, const Path &other, Objects &objects, Calculator &calculator);

/// Lets numbers that move by a fixed step in each round be kept in terms of the rounds.
struct Induction {
  /// The rounds still to come after the first summary; without it nothing is kept.
  const Term *rounds = nullptr;
  /// The first summary guesses each step, and the later ones test it.
  bool isFirst = false;
};

/// Forgets whatever has changed since `before`, a round earlier. Returns whether that lost anything
/// new, in which case the loop needs another round.
bool widen(Path &path, const Path &before, Objects &objects, Calculator &calculator,
           Induction induction = {});

/// A pointer to an object that stands for any of those allocated like `object`.
Value summaryOf(ObjectId object, Objects &objects, Memory &memory);

} // namespace cuvet::engine
