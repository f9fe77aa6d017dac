// Which bytes of each buffer a launch reads and writes, for comparing it with other streams' work.
#pragma once

#include "runtime/shim/GpuMemory.h"
#include "runtime/track/Schedule.h"

namespace cuvet::runtime {

class Footprints {
public:
  explicit Footprints(std::shared_ptr<Context> context) : memory(std::move(context)) {}

  /// The buffers to have maps of: none, those that the host can use too, or all.
  enum class Need : std::uint8_t { None, Shared, All };

  /// One launch's maps, in the order of their buffers.
  struct Map {
    Address start = 0;
    std::uint64_t words = 0;
    std::uint64_t offset = 0;
  };
  using Maps = std::map<Address, Map>;

  void forget() { used = 0; }
  /// Finds room for a buffer's map, if it needs one and any is left.
  void add(Maps &maps, Address start, Need need);
  /// Gets and clears the memory for all that were added. The GPU must be idle.
  void install();
  /// Null if the buffer has none.
  [[nodiscard]] std::uint8_t *find(const Maps &maps, Address start) const;
  [[nodiscard]] std::vector<Span> read(const Maps &maps) const;

  GpuMemory memory;

private:
  std::uint64_t used = 0;
  bool isInstalled = false;
};

} // namespace cuvet::runtime
