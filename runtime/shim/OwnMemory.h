// Gets the memory that the shim needs for itself, and remembers where it lies. The driver gives it
// the addresses of buffers that the program has freed, whose later use must still be seen.
#pragma once

#include "runtime/shim/Inventory.h"

namespace cuvet::runtime {

class OwnMemory {
public:
  enum class Place : std::uint8_t { Gpu, PinnedHost };

  /// Null if there is no room.
  void *take(const std::shared_ptr<Context> &context, Place place, std::uint64_t bytes);
  /// For memory on the GPU.
  void giveBack(const Context &context, void *start);
  bool holds(Address address);

private:
  struct Block {
    std::shared_ptr<Context> context;
    std::uint64_t bytes = 0;
  };

  std::mutex mutex;
  std::map<Address, Block> blocks;
};

} // namespace cuvet::runtime
