// The GPU memory in which the patches keep their cells, laid out anew for each launch.
#pragma once

#include "runtime/device/Layout.h"
#include "runtime/shim/Footprints.h"
#include "runtime/shim/Written.h"

namespace cuvet::runtime {

/// What one launch's layout gave it.
struct Coverage {
  std::uint32_t threadBits = 0;
  std::uint64_t bytes = 0;
  /// The shadow that it would take to leave nothing out.
  std::uint64_t bytesWanted = 0;
  bool hasTooManyThreads = false;
  bool lacksSharedCells = false;
};

class Shadow {
public:
  /// `limit` is in bytes; 0 is half of the GPU's free memory.
  Shadow(const std::shared_ptr<Context> &context, std::uint64_t limit)
      : context(context), limit(limit), pool(context), footprints(context) {}

  /// Decides the layout and gets the memory for it. The GPU must be idle.
  std::optional<Coverage> plan(const Launched &launch, std::uint64_t staticShared,
                               const std::vector<Argument> &arguments, Footprints::Need need);
  /// Fills in what was planned. Returns what the patches are to be given, or null.
  const device::Plan *install(Written &written);
  /// Gives a large shadow back, so that the program can have the memory. The GPU must be idle.
  void shrink();
  [[nodiscard]] bool isLarge() const { return pool.isLarge(); }
  [[nodiscard]] bool hasFootprint() const { return !maps.empty(); }
  [[nodiscard]] std::vector<Span> footprint() const { return footprints.read(maps); }

  [[nodiscard]] const device::Results &results() const { return *shared; }

  const std::shared_ptr<Context> context;

private:
  /// Arranges the parts within `budget` bytes, as offsets.
  Coverage arrange(const Launched &launch, std::uint64_t staticShared,
                   const std::vector<bool> &isGiven, std::uint64_t budget);

  std::uint64_t limit;
  GpuMemory pool;
  Footprints footprints;
  Footprints::Maps maps;
  device::Results *shared = nullptr;

  struct Offsets {
    std::uint64_t regions, scratch, stamps, warps, writes, reads, end;
    std::uint64_t warpCount;
  };
  Offsets offsets{};
  device::Plan draft{};
  std::vector<device::Region> regions;
};

} // namespace cuvet::runtime
