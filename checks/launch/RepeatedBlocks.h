// Watches for a grid that grows with the data, of a kernel whose blocks all do the same.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

inline bool mayReadBlock(const ir::Function &kernel, std::size_t axis) {
  return (kernel.traits & ((ir::ReadsBlockX << axis) | ir::AsksItsPlace)) != 0;
}

class RepeatedBlocks {
public:
  struct Slip {
    std::size_t axis = 0;
    /// The first store to a thread's own element.
    ir::SiteId store = 0;
    engine::ObjectId object = 0;
  };

  void accessed(const engine::World &world, const engine::Access &access);
  [[nodiscard]] std::optional<Slip> slip(engine::World &world, const engine::KernelRun &run) const;

private:
  Slip first;
  /// Blocks may draw their work from a counter.
  bool hasAtomic = false;
};

} // namespace cuvet
