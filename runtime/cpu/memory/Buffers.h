// The memory that a kernel may use, and what is on record of its accesses.
#pragma once

#include "runtime/cpu/checks/Stamp.h"
#include "runtime/cpu/checks/Timeline.h"
#include "runtime/cpu/memory/Pages.h"

namespace cuvet::runtime::cpu {

/// Rows of bytes, as a copy or a fill covers them.
struct Region {
  Address start = 0;
  std::uint64_t width = 0;
  std::uint64_t rows = 1;
  std::uint64_t pitch = 0;

  [[nodiscard]] std::uint64_t span() const {
    return rows == 0 || width == 0 ? 0 : ((rows - 1) * pitch) + width;
  }
  [[nodiscard]] Range row(std::uint64_t index) const { return {start + (index * pitch), width}; }
  [[nodiscard]] bool overlaps(Range range) const;
  bool operator==(const Region &) const = default;
};

/// A copy or fill that the host has not waited for.
struct Transfer {
  Work work;
  Region region;
  bool isWrite = false;
};

struct Buffer : Range {
  /// For each word, its last write, its first atomic since then, and two reads. Null if there is no
  /// room for them.
  Stamp *writes = nullptr;
  Stamp *atomics = nullptr;
  ReadStamps *reads = nullptr;
  /// For each word, whether it has been written. Null if all count as written.
  std::uint8_t *written = nullptr;
  /// For each page, the last attempt that saved it.
  std::vector<std::uint32_t> savedIn;
  std::vector<Transfer> transfers;
  Space space = Space::Device;
  bool hasAtomics = false;
  /// The running kernel is not ordered after all of its transfers.
  bool hasHazards = false;
  /// For a variable: the program has asked for its address on the device.
  bool isExported = false;
  /// It is a variable, or memory that the program has registered.
  bool isOutlier = false;

  [[nodiscard]] std::uint64_t words() const { return (size + wordBytes - 1) / wordBytes; }
  [[nodiscard]] bool isForHost() const {
    return space != Space::Device && space != Space::Pooled && space != Space::Symbol;
  }
  [[nodiscard]] bool fits(Address address, std::uint64_t bytes) const {
    return holds(address) && bytes <= end() - address;
  }
};

namespace buffers {

/// Each buffer has a stretch of its own, which is so long that an overrun does not reach the next.
inline constexpr unsigned granuleBits = 21;
extern std::array<Buffer *, (bufferRange.size >> granuleBits)> byGranule;
/// Holds all outliers.
extern Range outlierRange;

/// The buffer in whose stretch an address of the buffers' range lies, or null.
inline Buffer *around(Address address) {
  return byGranule[(address - bufferRange.start) >> granuleBits];
}
/// The outlier that starts last at or before an address, or null.
Buffer *outlierBefore(Address address);
/// The one that holds the address, or null.
Buffer *at(Address address);

/// Null if there is no room.
Buffer *allocate(std::uint64_t size, Space space);
Buffer &addOutlier(Range range, Space space);
void release(Buffer &buffer);

const std::set<Buffer *> &all();
/// Of device memory.
std::uint64_t bytesInUse();

/// The host may write to managed memory unseen, so it counts as written once any page of it has
/// been touched. This comes before each piece of work.
void trustTouchedMemory();

/// A copy or fill has written these bytes; `source`, if it is a buffer's, passes on what it lacks.
void markWritten(Range target, Address source = 0);

} // namespace buffers
} // namespace cuvet::runtime::cpu
