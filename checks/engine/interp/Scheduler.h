// Chooses which path goes on, and merges those that meet.
//
// Code lies in source order, so always advancing the path that is furthest behind brings the two
// sides of a branch together again. That needs no control-flow analysis and copes with `goto`,
// `break` and early returns alike.
#pragma once

#include "checks/engine/state/Path.h"
#include "checks/engine/value/Calculator.h"

namespace cuvet::engine {

using Paths = std::vector<std::unique_ptr<Path>>;

/// Forking or merging a path costs about as much as this many plain instructions.
inline constexpr std::uint64_t forkSteps = 40;

std::strong_ordering comparePositions(const Path &a, const Path &b);
bool isEarliest(const Path &path, const Paths &others);

class Scheduler {
public:
  Scheduler(Objects &objects, Calculator &calculator, std::uint64_t &steps)
      : objects(objects), calculator(calculator), steps(steps) {}

  /// Takes out the path that is furthest behind, merged with those beside it that are alike.
  std::unique_ptr<Path> takeEarliest(Paths &paths);

  /// Paths that are not alike stay apart, up to this many at one instruction.
  std::size_t mostPaths = 1;
  /// Whether paths are unlike if their pointers are, rather than only by their attachments.
  bool separatesPointers = false;

private:
  [[nodiscard]] bool areAlike(const Path &a, const Path &b) const;
  std::unique_ptr<Path> takePartner(const Path &path, Paths &paths) const;

  Objects &objects;
  Calculator &calculator;
  std::uint64_t &steps;
};

} // namespace cuvet::engine
