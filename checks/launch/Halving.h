// Watches a block halve an array, to see whether an odd count loses an element on the way.
#pragma once

#include "checks/engine/KernelEvents.h"

#include <llvm/ADT/MapVector.h>

namespace cuvet {

class Halving {
public:
  struct Loss {
    /// The test that picks the lower half, and the last store to the element that is lost.
    ir::SiteId test = 0;
    ir::SiteId store = 0;
    engine::ObjectId object = 0;
    /// The odd number of elements that is halved.
    std::int64_t count = 0;
  };

  void tested(const engine::IndexTest &test);
  void accessed(const engine::Access &access);
  [[nodiscard]] std::optional<Loss> loss(std::int64_t threads) const;

private:
  struct Array {
    /// For each element that holds something unread: its store.
    std::map<std::int64_t, ir::SiteId> unread;
    /// The first thread's updates of element 0.
    std::size_t updates = 0;
    bool isUnplaced = false;
  };

  /// The bounds that the first thread's index meets at each test, in their order.
  llvm::MapVector<ir::SiteId, llvm::SmallVector<std::int64_t>> bounds;
  llvm::MapVector<engine::ObjectId, Array> arrays;
};

} // namespace cuvet
