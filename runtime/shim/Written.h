// Which words of device memory have been written, from one launch to the next.
#pragma once

#include "runtime/shim/GpuMemory.h"

namespace cuvet::runtime {

/// Follows an allocation from its start until it is filled, or until something could have written
/// it unseen. Copies are noted here; kernels mark a map on the GPU, a byte for each word.
class Written {
public:
  void allocated(Address start, std::uint64_t size);
  void released(Address start);
  void filled(Address address, std::uint64_t size);
  void forgetAll();
  /// Changes whenever a copy writes to memory that is followed.
  [[nodiscard]] std::uint64_t version() const { return fills; }

  /// Takes a launch's reports into account, which began at that version.
  void review(KernelWatched &watched, std::uint64_t versionThen);

  /// Brings the maps of these allocations up to date. It stops following all others, unless the
  /// launch cannot reach them. The GPU must be idle.
  std::map<Address, std::uint8_t *> prepare(const std::vector<Address> &starts, bool keepsOthers,
                                            const std::shared_ptr<Context> &context);

private:
  /// Maps are cut from chunks, so that none lies beside the program's own small buffers.
  struct Chunk {
    std::shared_ptr<Context> context;
    std::uint8_t *memory = nullptr;
    std::uint64_t size = 0;
    std::uint64_t used = 0;
  };
  struct Map {
    std::shared_ptr<Chunk> chunk;
    std::uint8_t *bytes = nullptr;
  };
  struct Entry {
    std::uint64_t size = 0;
    /// Offsets from and to, which the map does not have yet.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
    Map map;
    std::uint64_t launches = 0;
  };

  Map cut(std::uint64_t size, const std::shared_ptr<Context> &context);

  std::mutex mutex;
  std::map<Address, Entry> entries;
  std::atomic<std::uint64_t> fills;
  /// Only `prepare` uses these, and launches take turns.
  std::vector<std::shared_ptr<Chunk>> chunks;
};

} // namespace cuvet::runtime
