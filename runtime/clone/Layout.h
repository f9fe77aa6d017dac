// What a clone, the copy of a kernel that has the checks compiled in, shares with the shim.
#pragma once

#include "runtime/device/Layout.h"

namespace cuvet::runtime::clone {

/// A cell records one access to a 4-byte word, in 64 bits so that one atomic can swap it:
///
///     global   phase:10  tick:4   serial:28  bytes:4  kind:2  site:11  value hash:5
///     shared   phase:20  tick:12  thread:10  bytes:4  kind:2  site:11  value hash:5
///
/// `phase` counts the block's barriers, and `tick` the thread's warp syncs and fences since the
/// last one; together they are its clock. Each launch numbers its threads from a new serial, so
/// that the cells of earlier launches need no clearing. A word has two cells for reads, so that a
/// writer's own read does not hide another's, and one for the last write.
using device::Cell;
using device::cellBytesPerWord;
using device::wordBytes;

inline constexpr unsigned siteShift = 5;
inline constexpr unsigned kindShift = 16;
inline constexpr unsigned bytesShift = 18;
inline constexpr unsigned threadShift = 22;
inline constexpr unsigned siteCount = 1U << (kindShift - siteShift);
inline constexpr unsigned serialCount = 1U << 28;
inline constexpr unsigned tickBits = 12;
inline constexpr unsigned lastTick = (1U << tickBits) - 1;
/// A clock that runs out goes back here, so that a phase still differs from the one before it.
inline constexpr unsigned lateClock = ~0U << (tickBits + 1);
/// No thread has the clock, or the serial, of an empty cell. Serials are compared bit by bit, so a
/// launch's first is a multiple of any block's size.
inline constexpr unsigned firstClock = 1U << tickBits;
inline constexpr unsigned serialStep = 1024;
inline constexpr unsigned lastGlobalPhase = 1023;

/// A look is a read that may meet atomics. A strong access is volatile, or of an atomic type.
enum ReadKind : std::uint8_t { PlainRead, Look, StrongRead };
enum WriteKind : std::uint8_t { PlainWrite, StrongWrite, BlockAtomic, Atomic };

/// What a clone says of an instruction, in one constant.
struct Details {
  std::uint32_t site : 22;
  std::uint32_t kind : 2;
  std::uint32_t sizeLog2 : 3;
  std::uint32_t isWrite : 1;
  /// No store to its array can come between the same two barriers.
  std::uint32_t isAlone : 1;
  /// An atomic that uses the old value.
  std::uint32_t isUpdate : 1;
  /// A load that passes the multiprocessor's cache by, which serves in place of a fence.
  std::uint32_t isFresh : 1;
  std::uint32_t unused : 1;
};

/// Loads that one call checks: a count in the low bits, and above it the bytes between them.
inline constexpr unsigned strideShift = 8;

/// How far a pointer is held to the buffer that it points into.
enum class Tie : std::uint8_t {
  /// It is not the start, so it may have been moved there from another buffer on purpose.
  None,
  /// It may also be the end of the buffer before.
  Forwards,
  Whole
};

/// What a clone needs of a buffer for the common accesses.
struct Limits {
  std::uint64_t start;
  /// Its end, if an access that is inside needs nothing more; or only its cells. Else 0.
  std::uint64_t plainEnd;
  std::uint64_t cellsEnd;
  /// The addresses that the cells would have of the word at address 0. Both are 0 if it has none.
  std::uint64_t reads;
  std::uint64_t writes;

  bool operator==(const Limits &) const = default;
};

/// A buffer. If it is all zeros, the buffer is looked for by the access's address.
struct alignas(16) Bounds {
  Limits quick;
  std::uint64_t size;
  /// A byte for each word, set once it is written. Null if all count as written.
  std::uint8_t *written;
  std::uint8_t *footprint;
  Tie tie;
  /// The host has reckoned with stores to it.
  bool isForeseen;
};

enum Scope : std::uint8_t { Block, Device };

/// The clocks of a warp's fences and signals, or of a block's.
struct Signals {
  std::uint32_t fenced[2]; // NOLINT(modernize-avoid-c-arrays): shared with GPU code
  std::uint32_t signalled;
  /// For a warp the lanes that have, and for a block the complement of the first clock.
  std::uint32_t seen;
  std::uint32_t acquired[2]; // NOLINT(modernize-avoid-c-arrays)
};

enum ReportKind : std::uint8_t {
  Unused,
  Stray,
  /// Outside an array in shared, local or constant memory.
  OutsideArray,
  Unwritten,
  AfterRead,
  AfterWrite,
  SplitBarrier,
  EndedBeforeBarrier,
  OutsideMask,
  EndedLane
};

struct Report {
  /// Written last.
  std::uint32_t kind;
  Details details;
  std::uint32_t isShared;
  std::uint32_t thread;
  std::uint64_t block;
  /// In an array, from its start. For a barrier or a mask, the thread's clock.
  std::uint64_t address;
  /// The earlier access's cell; the start of the pointer's own buffer; the other barrier's mark.
  std::uint64_t other;
  std::uint32_t valuesDiffer;
  std::uint32_t gridShape[3];  // NOLINT(modernize-avoid-c-arrays)
  std::uint32_t blockShape[3]; // NOLINT(modernize-avoid-c-arrays)
};

inline constexpr unsigned reportCount = 256;
inline constexpr unsigned rootCount = 32;
inline constexpr unsigned fewRegions = 24;

enum Lack : std::uint8_t {
  LacksPhases,
  LacksTicks,
  LacksReports,
  LacksCells,
  LacksForesight,
  LackCount
};

/// Lies in pinned host memory, which outlives a kernel that crashes or never ends.
struct Results {
  std::uint32_t hasReports;
  std::uint32_t lacks[LackCount]; // NOLINT(modernize-avoid-c-arrays)
  /// Whether each store ran, and whether it wrote more than one value.
  std::uint8_t ran[siteCount];      // NOLINT(modernize-avoid-c-arrays)
  std::uint8_t isVaried[siteCount]; // NOLINT(modernize-avoid-c-arrays)
  Report reports[reportCount];      // NOLINT(modernize-avoid-c-arrays)
};

struct SharedLayout {
  /// The launch's own dynamic shared memory.
  std::uint32_t dynamicBytes;
  /// With the padding before the dynamic part.
  std::uint32_t staticBytes;
  /// The words, up to the dynamic part's end, that have cells. May be 0.
  std::uint32_t words;
  /// From the dynamic part's start, or 0: two words for the barriers' marks; and the cells, unless
  /// they are in global memory.
  std::uint16_t marksOffset;
  std::uint16_t cellsOffset;

  bool operator==(const SharedLayout &) const = default;
};
/// The unit of those offsets.
inline constexpr unsigned offsetBytes = 16;

struct alignas(16) Plan {
  SharedLayout shared;
  Cell *sharedCells;
  /// The blocks that have cells there.
  std::uint64_t sharedBlocks;
  std::uint32_t firstSerial;
  std::uint32_t serials;
  std::uint32_t threadBits;
  std::uint32_t regionCount;
  /// Sorted, in pairs: for a pointer to the start, and for any other.
  const Bounds *regions;
  /// For each block, its own and then its warps'. Null if nothing in the kernel fences.
  Signals *signals;
  Results *results;
  /// The plan that has the reports' keys. The kernels that a kernel launches have the next plan.
  Plan *keeper;

  Bounds nowhere;
  /// Of the pointers among the arguments, and of the global variables.
  Bounds roots[rootCount];    // NOLINT(modernize-avoid-c-arrays)
                              /// The regions, if they are few.
  Bounds few[2 * fewRegions]; // NOLINT(modernize-avoid-c-arrays)
  /// These start as zeros, and spare most threads a trip to the host's memory.
  std::uint32_t lacks[LackCount];   // NOLINT(modernize-avoid-c-arrays)
  Cell reportKeys[reportCount];     // NOLINT(modernize-avoid-c-arrays)
  std::uint8_t isSent[reportCount]; // NOLINT(modernize-avoid-c-arrays)
  /// A digest of each store's first value.
  std::uint32_t stored[siteCount]; // NOLINT(modernize-avoid-c-arrays)
};

/// A clone's last parameter, up to the roots that it has. It repeats what is most used of the plan.
struct Handout {
  Plan *plan;
  SharedLayout shared;
  Limits roots[rootCount]; // NOLINT(modernize-avoid-c-arrays)

  bool operator==(const Handout &) const = default;
};

/// A barrier's mark is the low bits of its site, and above that a thread which waits there.
inline constexpr unsigned markThreadShift = 16;

} // namespace cuvet::runtime::clone
