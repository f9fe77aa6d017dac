// Compares an access with the earlier ones to a word, and records it for the later ones.
#pragma once

#include "runtime/twin/Order.cuh"

namespace cuvet::runtime::twin {

/// The cells of one buffer, or of a block's shared memory, as one instruction of one thread uses
/// them.
template <bool IsShared> class Cells {
  using Its = Fields<IsShared>;

public:
  __device__ Cells(Plan &plan, Cell *cells, std::uint64_t words, unsigned details, unsigned clock,
                   unsigned partners)
      : plan(plan), reads(cells), writes(cells + 2 * words), details(details), clock(clock),
        partners(partners) {
    const unsigned stamp = IsShared ? clock
                                    : min(clock >> tickBits, lastGlobalPhase) << globalTickBits |
                                          min(clock & lastTick, lastGlobalTick);
    const unsigned thread = IsShared ? threadInBlock() : plan.firstSerial + threadInGrid(plan);
    own = Cell{stamp} << Its::clockShift | Cell{thread} << threadShift |
          detailsOf(details).kind << kindShift | detailsOf(details).site % siteCount << siteShift;
  }

  /// Returns whether the word has been written. `address` is for a report.
  __device__ bool read(std::uint64_t word, unsigned bytes, std::uint64_t address) const {
    const Cell mine = own | bytes << bytesShift;
    // Lanes that read together fill both cells, since odd and even ones start with different ones.
    Cell *place = reads + 2 * word + threadIdx.x % 2;
    Cell *spare = reads + 2 * word + (threadIdx.x + 1) % 2;
    const Cell first = fresh(*place);
    const Cell second = fresh(*spare);
    if (isSpent(first) || Its::thread(first ^ mine) == 0)
      *static_cast<volatile Cell *>(place) = mine;
    else if (isSpent(second))
      *static_cast<volatile Cell *>(spare) = mine;
    const Cell write = fresh(writes[word]);
    if (mayClash(write, mine) && (kindOf(write) < BlockAtomic || kindOf(mine) == PlainRead))
      examine(&plan, details, address, write, mine, AfterWrite, clock, partners);
    return write != 0;
  }

  __device__ bool write(std::uint64_t word, unsigned bytes, unsigned hash,
                        std::uint64_t address) const {
    const Cell mine = own | bytes << bytesShift | hash;
    const Cell write =
        IsShared ? atomicExch_block(writes + word, mine) : atomicExch(writes + word, mine);
    const Cell first = fresh(reads[2 * word]);
    const Cell second = fresh(reads[2 * word + 1]);
    const auto meets = [&](Cell read) {
      return mayClash(read, mine) && (kindOf(mine) < BlockAtomic || kindOf(read) == PlainRead);
    };
    const Cell read = meets(first) ? first : meets(second) ? second : 0;
    const bool meetsWrite = mayClash(write, mine) && kindOf(write & mine) != Atomic;
    if (meetsWrite || read)
      examineWrite(&plan, details, address, meetsWrite ? write : 0, read, mine, clock, partners);
    return write != 0;
  }

private:
  /// Whether it is empty, of an earlier launch, or of this block before a barrier.
  [[nodiscard]] __device__ bool isSpent(Cell cell) const {
    const bool isEarlier = Its::phase(cell ^ own) != 0;
    if constexpr (IsShared)
      return (bytesOf(cell) == 0) | isEarlier;
    else
      return (bytesOf(cell) == 0) | (Its::thread(cell) - plan.firstSerial >= plan.serials) |
             (isEarlier & (Its::thread(cell ^ own) >> plan.threadBits == 0));
  }

  [[nodiscard]] __device__ bool mayClash(Cell other, Cell mine) const {
    return (bytesOf(other & mine) != 0) & (Its::thread(other ^ mine) != 0) & !isSpent(other);
  }

  static __device__ __noinline__ void examine(Plan *plan, unsigned details, std::uint64_t address,
                                              Cell earlier, Cell mine, unsigned kind,
                                              unsigned clock, unsigned partners) {
    judge<IsShared>(*onGpu(plan), details, address, earlier, mine, static_cast<ReportKind>(kind),
                    clock, partners);
  }

  static __device__ __noinline__ void examineWrite(Plan *plan, unsigned details,
                                                   std::uint64_t address, Cell write, Cell read,
                                                   Cell mine, unsigned clock, unsigned partners) {
    if (write)
      examine(plan, details, address, write, mine, AfterWrite, clock, partners);
    if (read)
      examine(plan, details, address, read, mine, AfterRead, clock, partners);
  }

  Plan &plan;
  Cell *reads;
  Cell *writes;
  unsigned details;
  unsigned clock;
  unsigned partners;
  Cell own = 0;
};

} // namespace cuvet::runtime::twin
