// A worker's shared memory, which the running block has to itself.
#pragma once

#include "runtime/cpu/checks/Stamp.h"
#include "runtime/cpu/memory/Pages.h"

namespace cuvet::runtime::cpu {

struct SharedCell {
  Stamp write;
  Stamp atomic;
  ReadStamps reads;
};

/// Each array is placed when a thread first comes to its declaration, with unused room round it.
class SharedMemory {
public:
  static constexpr std::uint64_t bytes = 1U << 20U;
  /// With its cells.
  static constexpr std::uint64_t footprint =
      bytes + (bytes / wordBytes * (sizeof(SharedCell) + sizeof(Time) + 1));

  /// `place` is the start of `footprint` usable bytes.
  explicit SharedMemory(Address place);

  /// Forgets the last launch's arrays.
  void startLaunch(std::uint64_t dynamicBytes);
  /// 0 if it has not been placed.
  [[nodiscard]] Address find(const void *identity) const;
  /// 0 if there is no room.
  Address add(const void *identity, const char *name, std::uint64_t size);
  Address dynamic(const char *name);
  [[nodiscard]] std::uint64_t staticBytes() const;
  [[nodiscard]] SharedLaidOut layout() const;
  /// Forgets all accesses, after a launch that was cut short.
  void wipe();

  /// The contents and cells of a block that has to wait for others.
  using Image = std::vector<char>;
  void save(Image &image);
  void restore(const Image &image);

  Address start;
  SharedCell *cells;
  /// For each word, a time at which two threads have read it and none has changed it. A further
  /// read at that time needs no stamp.
  Time *readAt;
  /// For each word, a bit for each byte that is in an array.
  std::uint8_t *valid;

private:
  struct Array {
    const void *identity = nullptr;
    const char *name = nullptr;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };
  void mark(const Array &array, bool isValid);
  void forEachPart(auto &&visit);

  /// The dynamic one is the first.
  std::vector<Array> arrays;
};

} // namespace cuvet::runtime::cpu
