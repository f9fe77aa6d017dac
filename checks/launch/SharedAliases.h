// Watches for two `extern __shared__` arrays that are used as if they were separate.
#pragma once

#include "checks/engine/World.h"

namespace cuvet {

class SharedAliases {
public:
  /// A value that was stored under one name is overwritten under another, and then read.
  struct Clash {
    engine::ObjectId object = 0;
    ir::SiteId store = 0;
    ir::SiteId overwrite = 0;
    ir::SiteId load = 0;
    llvm::StringRef first;
    llvm::StringRef second;
  };

  void accessed(const engine::World &world, const engine::Access &access);

  std::optional<Clash> clash;

private:
  struct Use {
    llvm::StringRef name;
    ir::SiteId site = 0;
  };
  struct Cell {
    Use latest;
    bool isRead = false;
    Use lost;
  };

  /// Of the first block, by offset.
  llvm::DenseMap<std::int64_t, Cell> cells;
};

} // namespace cuvet
