// Address space at fixed places, so that a hook tells memory apart by arithmetic, and a program's
// pointers are the same in every run.
#pragma once

#include "runtime/host/Session.h"

namespace cuvet::runtime::cpu {

inline constexpr std::uint64_t pageBytes = 4096;

struct Range {
  Address start = 0;
  std::uint64_t size = 0;

  [[nodiscard]] constexpr bool holds(Address address) const { return address - start < size; }
  [[nodiscard]] constexpr Address end() const { return start + size; }
};

/// CUDA's buffers, the host's heap and its records, and each worker's shared memory and stack.
inline constexpr Range bufferRange{Address{0x20} << 40U, std::uint64_t{4} << 40U};
inline constexpr Range heapRange{bufferRange.end(), std::uint64_t{8} << 40U};
inline constexpr Range heapRecordRange{heapRange.end(), std::uint64_t{2} << 40U};
inline constexpr Range workerRange{heapRecordRange.end(), std::uint64_t{2} << 40U};

/// Makes the pages round these bytes usable; new ones hold zeros. False if the system has no room.
bool openPages(Address start, std::uint64_t size);
/// Gives whole pages back.
void closePages(Address start, std::uint64_t size);

constexpr std::uint64_t roundUp(std::uint64_t size, std::uint64_t unit) {
  return (size + unit - 1) / unit * unit;
}

} // namespace cuvet::runtime::cpu
