// The memory that the shim and its patches share during one launch.
#pragma once

#include <cstdint>

namespace cuvet::runtime::device {

/// A cell records one access to a 4-byte word, in 64 bits so that one atomic can swap it:
///
///     write   thread:28  bytes:4  phase:10  tick:5  kind:2  store:9  value hash:6
///     read    thread:28  bytes:4  phase:10  tick:5  instruction:17
///
/// `thread` is the block's number followed by the thread's. `phase` counts the block's barriers and
/// `tick` the warp's meetings since the last one; together they are the thread's stamp. Each word
/// has a cell for its last write and two for reads, so that a writer's own read does not hide
/// another's. A cell with no bytes is empty.
using Cell = unsigned long long;

inline constexpr unsigned wordBytes = 4;
inline constexpr unsigned cellBytesPerWord = 3 * sizeof(Cell);
inline constexpr unsigned threadShift = 36;
inline constexpr unsigned bytesShift = 32;
inline constexpr unsigned stampShift = 17;
inline constexpr unsigned kindShift = 15;
inline constexpr unsigned storeShift = 6;
inline constexpr unsigned tickBits = 5;
inline constexpr unsigned lastTick = (1U << tickBits) - 1;
inline constexpr unsigned lastPhase = 1023;
inline constexpr unsigned hashMask = (1U << storeShift) - 1;
inline constexpr unsigned instructionMask = (1U << stampShift) - 1;
inline constexpr unsigned instructionBytes = 16;
/// An instruction is named by the low bits of its number: these in reports, fewer in a read's cell.
inline constexpr unsigned reportedInstructionMask = (1U << 24) - 1;
inline constexpr std::uint64_t mostCells = (1ULL << 32) - 8;
inline constexpr std::uint64_t mostThreads = 1ULL << (64 - threadShift);

/// A write that left the value as it was is Idle. Within a block it still needs a barrier.
enum AccessKind : std::uint8_t { Read, Write, Idle, Atomic };

inline constexpr unsigned storeCount = 1U << (kindShift - storeShift);
/// So many bytes on each side of a map of written words may be looked at.
inline constexpr unsigned mapMargin = 48;
inline constexpr unsigned reportCount = 1024;
/// Shared memory below this offset is CUDA's own, if the GPU reserves any.
inline constexpr unsigned sharedUnderrun = 512;

/// A footprint has a byte for each word: which of its bytes a launch used, and how.
enum Footprint : std::uint8_t { UsedBytes = 15, WasRead = 16, WasWritten = 32, WasAtomic = 64 };

struct alignas(16) Region {
  std::uint64_t start;
  std::uint64_t end;
  /// Its first `shadowedWords` words have cells, from `firstCell` on.
  std::uint64_t firstCell;
  std::uint64_t shadowedWords;
  /// A byte for each word, set once it is written. Null if all count as written.
  std::uint8_t *written;
  std::uint8_t *footprint;
};

enum ReportKind : std::uint8_t { Unused, Stray, Unwritten, AfterRead, AfterWrite };

struct Report {
  /// Written last.
  std::uint32_t kind;
  std::uint32_t isShared;
  std::uint32_t access;
  std::uint32_t size;
  std::uint32_t instruction;
  std::uint32_t thread;
  std::uint32_t valuesDiffer;
  std::uint64_t address;
  std::uint64_t block;
  Cell earlier;
};

/// Lies in pinned host memory, which outlives a kernel that crashes or never ends.
struct Results {
  std::uint32_t hasUnknownSync;
  std::uint32_t lacksShadow;
  std::uint32_t lacksPhases;
  std::uint32_t lacksReports;
  /// Each store or atomic instruction that ran, and whether it wrote more than one value.
  std::uint32_t stores[storeCount];  // NOLINT(modernize-avoid-c-arrays): shared with GPU code
  std::uint8_t isVaried[storeCount]; // NOLINT(modernize-avoid-c-arrays)
  Report reports[reportCount];       // NOLINT(modernize-avoid-c-arrays)
};

/// Lies on the GPU, and starts as zeros. It spares most threads a trip to the host's memory.
struct Scratch {
  Cell stores[storeCount];            // NOLINT(modernize-avoid-c-arrays)
  std::uint32_t isVaried[storeCount]; // NOLINT(modernize-avoid-c-arrays)
  Cell reportKeys[reportCount];       // NOLINT(modernize-avoid-c-arrays)
  std::uint32_t isSent[reportCount];  // NOLINT(modernize-avoid-c-arrays)
  std::uint32_t flags[4];             // NOLINT(modernize-avoid-c-arrays)
};

/// What each patch is given.
struct alignas(16) Plan {
  std::uint32_t threadBits;
  /// Where the kernel's shared memory starts, and its size.
  std::uint32_t sharedStart;
  std::uint32_t sharedBytes;
  /// The blocks that have cells for their shared memory; those cells come first.
  std::uint32_t sharedBlocks;
  /// One for each thread. Null if there is no room to look for races.
  std::uint16_t *stamps;
  Cell *writes;
  Cell *reads;
  /// Sorted.
  const Region *regions;
  std::uint32_t regionCount;
  std::uint32_t hasFootprints;
  /// For each warp, its latest stamp; and 1 more than the stamps of its first and last atomics.
  std::uint32_t *ticks;
  std::uint32_t *firstAtomics;
  std::uint32_t *lastAtomics;
  Scratch *scratch;
  Results *results;
};

} // namespace cuvet::runtime::device
