// Shows a collision at addresses that only the data decide, as in `bins[value[i]]++`, by counting:
// if threads update more places than the object has, two of those places are one.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

class Crowding {
public:
  struct Crowd {
    ir::SiteId site = 0;
    engine::ObjectId object = 0;
    std::int64_t updates = 0;
    std::int64_t elements = 0;
  };

  void record(const engine::Access &access, const engine::Object &object);
  /// The overcrowded objects of the run that has just ended.
  std::vector<Crowd> take(engine::World &world, const engine::KernelRun &run);

private:
  struct Group {
    ir::SiteId site = 0;
    engine::ObjectId object = 0;
    std::int64_t bytes = 0;
    /// Each thread with each of its addresses.
    llvm::DenseSet<std::uint64_t> updates;
    llvm::DenseSet<std::uint64_t> threads;
    std::int64_t threadsInFirstBlock = 0;
    std::int64_t lastBlock = 0;
  };

  /// The updates of one instruction that no barrier separates.
  llvm::MapVector<std::uint64_t, Group> groups;
};

} // namespace cuvet
