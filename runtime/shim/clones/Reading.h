// Turns what a clone has reported into the trackers' events.
#pragma once

#include "runtime/clone/Layout.h"
#include "runtime/shim/clones/Clone.h"

namespace cuvet::runtime {

/// What the threads of one grid have reported.
struct Reading {
  /// For a grid that a kernel launched: its kernel and shape.
  std::string child;
  Triple grid{};
  Triple block{};
  SharedLaidOut arrays;
  KernelWatched watched;
  std::vector<Stalled> stalls;
};

/// The launch's own comes first.
std::vector<Reading> readResults(Clone &clone, const clone::Plan &plan,
                                 const clone::Results &results);

/// Says what the clone had to leave out.
void postGaps(const Clone &clone, const clone::Results &results);

} // namespace cuvet::runtime
