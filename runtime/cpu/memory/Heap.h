// The program's `malloc` and `new`. Each size class has a range of its own, so an address gives its
// block with no search. The C and C++ libraries keep their own heap.
#pragma once

#include "runtime/cpu/memory/Pages.h"

#include <atomic>

namespace cuvet::runtime::cpu::heap {

inline constexpr unsigned classBits = 38;
inline constexpr unsigned smallestBits = 7;
inline constexpr unsigned classCount = 30;
/// Each block has so many bytes before it, and at least as many after it.
inline constexpr std::uint64_t margin = 32;

struct Record {
  /// 0 once it is freed.
  std::uint64_t size;
  std::uint64_t sizeWhenFreed;
  /// The return address of the call that allocated it.
  Address origin;
  bool isFreed;
  /// A kernel allocated it.
  bool isOfDevice;
};

struct Block {
  Address start = 0;
  Record *record = nullptr;
};

/// How many slots of each class have been handed out.
extern std::array<std::atomic<std::uint64_t>, 32> slotsUsed;

/// The block in whose slot an address of the heap's range lies; with no record if there is none.
inline Block blockAt(Address address) {
  const std::uint64_t sizeClass = (address - heapRange.start) >> classBits;
  const std::uint64_t bits = sizeClass + smallestBits;
  const std::uint64_t slot = (address & ((Address{1} << classBits) - 1)) >> bits;
  if (slot >= slotsUsed[sizeClass].load(std::memory_order_relaxed))
    return {};
  return {(address >> bits << bits) + margin,
          pointerTo<Record>(heapRecordRange.start + (sizeClass << (classBits - 2))) + slot};
}

inline bool holds(const Block &block, Address address, std::uint64_t size) {
  const std::uint64_t offset = address - block.start;
  return block.record && offset < block.record->size && size <= block.record->size - offset;
}

/// Null if there is no room.
void *allocate(std::uint64_t size, Address origin, bool isOfDevice, bool isZeroed);
/// False if the address is not the start of a live block.
bool release(Address address);

} // namespace cuvet::runtime::cpu::heap
