// The slips by which a byte count comes out wrong, told apart by the `sizeof` that it was made
// from.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

struct SizeSlip {
  /// Holds if the count is short, and in the way that this slip would make it.
  const engine::Term *condition = nullptr;
  const engine::Buffer *side = nullptr;
  /// The bytes that there is room for.
  engine::Value room;
  std::string cause;
  std::string help;
  /// The same count would be right for the first of several equal parts.
  bool mayBeFirstPart = false;
  /// For a count of elements: their type, and the condition that it counts all of them.
  const ir::Type *counted = nullptr;
  const engine::Term *countsAll = nullptr;
};

/// The ways in which a transfer that overruns nothing may still be evidently too short.
std::vector<SizeSlip> possibleSlips(engine::World &world, const engine::Transfer &transfer);

std::string helpForOverrun(const engine::World &world, const engine::Transfer &transfer,
                           const engine::Buffer &side, bool startsInside);

} // namespace cuvet
