// Guesses which distant blocks store to the same places, so that they can be walked too.
//
// Most indices move by a fixed stride from one block to the next on each axis. The first block and
// its neighbours show those strides; a wrong row length then shows as two blocks whose stores would
// overlap. The guess only chooses the sample: a finding still needs the blocks to be walked.
#pragma once

#include "checks/engine/Observer.h"

#include <llvm/ADT/DenseSet.h>

namespace cuvet::engine {

class Strides {
public:
  void record(const Access &store);
  /// Two blocks of the grid that are likely to collide, or none.
  [[nodiscard]] std::vector<Triple> suspects(const Triple &grid) const;

private:
  /// What one instruction stores to one object.
  struct Footprint {
    llvm::DenseSet<std::int64_t> inFirstBlock;
    /// The first offset in the first block, and in its neighbour on each axis.
    std::optional<std::int64_t> origin;
    std::array<std::optional<std::int64_t>, 3> neighbours;
  };

  static std::optional<Triple> collidingDistance(const Footprint &footprint, const Triple &grid);

  llvm::MapVector<std::pair<ir::SiteId, ObjectId>, Footprint> footprints;
};

} // namespace cuvet::engine
