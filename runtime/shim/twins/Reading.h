// Turns what a twin has reported into the trackers' events.
#pragma once

#include "runtime/shim/twins/Twin.h"
#include "runtime/twin/Layout.h"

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
std::vector<Reading> readResults(Twin &twin, const twin::Plan &plan, const twin::Results &results);

/// Says what the twin had to leave out.
void postGaps(const Twin &twin, const twin::Results &results);

} // namespace cuvet::runtime
