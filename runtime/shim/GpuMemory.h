// Memory that the shim takes for itself, unseen by the program.
#pragma once

#include "runtime/shim/Inventory.h"

namespace cuvet::runtime {

inline constexpr std::uint64_t gpuPageBytes = 2U << 20;
/// Buffers that no argument points into, which most kernels never touch, get only this much for
/// their cells unless the user has set a limit.
inline constexpr std::uint64_t bytesForOthers = 2ULL << 30;

inline std::uint64_t roundUp(std::uint64_t value, std::uint64_t step) {
  return (value + step - 1) / step * step;
}

/// Whole pages, so that it lies beside none of the program's small buffers. The GPU must be idle
/// whenever it grows or is released.
class GpuMemory {
public:
  explicit GpuMemory(std::shared_ptr<Context> context) : context(std::move(context)) {}

  /// Its contents are lost if it has to grow. False if there is no room.
  bool reserve(std::uint64_t wanted);
  void release();
  [[nodiscard]] bool isLarge() const;
  /// What could be reserved: `limit`, or with 0 half of the GPU's free memory.
  [[nodiscard]] std::uint64_t budget(std::uint64_t limit) const;

  [[nodiscard]] std::uint8_t *data() const { return start; }
  [[nodiscard]] std::uint64_t size() const { return bytes; }

private:
  std::shared_ptr<Context> context;
  std::uint8_t *start = nullptr;
  std::uint64_t bytes = 0;
};

/// Whole pages of the host's that kernels can write, for as long as the context lasts. May be null.
void *pinnedMemory(const std::shared_ptr<Context> &context, std::uint64_t bytes);

/// These go into the shim's own queue, which `finishTransfers` waits for.
bool fillOnGpu(void *target, std::uint8_t value, std::uint64_t bytes);
bool sendToGpu(void *target, const void *source, std::uint64_t bytes);
bool finishTransfers();
bool fetchFromGpu(void *target, const void *source, std::uint64_t bytes);

} // namespace cuvet::runtime
