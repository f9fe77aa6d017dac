// Compares an access with the earlier ones to a word, and records it for the later ones.
#pragma once

#include "runtime/clone/Order.cuh"

namespace cuvet::runtime::clone {

/// What a clone keeps in registers.
struct Thread {
  /// In its block for shared memory, and its serial for global.
  unsigned number;
  unsigned clock;
  unsigned partners;
};

/// The cells of the words of one access, from its first on.
template <bool IsShared> class Cells {
  using Its = Fields<IsShared>;

public:
  __device__ Cells(Plan &plan, Cell *reads, Cell *writes, unsigned bytes, unsigned details,
                   unsigned hash, Thread thread)
      : plan(plan), reads(reads), writes(writes), bytes(bytes), details(details), thread(thread),
        serials(IsShared ? uint4{} : __ldg(reinterpret_cast<const uint4 *>(&plan.firstSerial))) {
    const unsigned stamp = IsShared
                               ? thread.clock
                               : min(thread.clock >> tickBits, lastGlobalPhase) << globalTickBits |
                                     min(thread.clock & lastTick, lastGlobalTick);
    const unsigned low = thread.number << threadShift | bytes << bytesShift |
                         detailsOf(details).kind << kindShift |
                         detailsOf(details).site % siteCount << siteShift | hash;
    const unsigned high =
        IsShared ? stamp : stamp << (globalClockShift - 32) | thread.number >> (32 - threadShift);
    asm("mov.b64 %0, {%1, %2};" : "=l"(mine) : "r"(low), "r"(high));
  }

  /// These two return false if the access needs a closer look, by the two below.
  [[nodiscard]] __device__ bool tryRead(unsigned word, bool needsValue) const {
    const Cell write = noteRead(word);
    return !disturbsRead(write) & (!needsValue | (bytesOf(write) != 0));
  }

  [[nodiscard]] __device__ bool tryWrite(unsigned word, bool needsValue) const {
    const Cell write = swap(word, mine);
    const auto [first, second] = readsOf(word);
    const bool isQuiet = !disturbsWrite(write) & !isDisturbed(first) & !isDisturbed(second) &
                         (!needsValue | (bytesOf(write) != 0));
    if (!isQuiet)
      swap(word, write);
    return isQuiet;
  }

  /// These return whether the word had been written. `address` is for a report.
  [[nodiscard]] __device__ bool read(unsigned word, std::uint64_t address) const {
    const Cell write = noteRead(word);
    if (disturbsRead(write))
      judge<IsShared>(plan, details, address, write, mine, AfterWrite, thread.clock,
                      thread.partners);
    return bytesOf(write) != 0;
  }

  [[nodiscard]] __device__ bool write(unsigned word, std::uint64_t address) const {
    Cell earlier = swap(word, mine);
    const bool wasWritten = bytesOf(earlier) != 0;
#pragma unroll 1
    for (unsigned step = 0; step < 3; ++step) {
      if (step > 0)
        earlier = fresh(reads[2 * word + step - 1]);
      if (step == 0 ? disturbsWrite(earlier) : isDisturbed(earlier))
        judge<IsShared>(plan, details, address, earlier, mine, step == 0 ? AfterWrite : AfterRead,
                        thread.clock, thread.partners);
    }
    return wasWritten;
  }

private:
  __device__ Cell swap(unsigned word, Cell cell) const {
    return IsShared ? atomicExch_block(writes + word, cell) : atomicExch(writes + word, cell);
  }

  /// Only for cells that are in the memory that they stand for.
  [[nodiscard]] __device__ ulonglong2 readsOf(unsigned word) const {
    ulonglong2 pair;
    if constexpr (IsShared)
      asm volatile(
          "ld.volatile.shared.v2.u64 {%0, %1}, [%2];"
          : "=l"(pair.x), "=l"(pair.y)
          : "r"(static_cast<unsigned>(__cvta_generic_to_shared(reads + std::size_t{2} * word)))
          : "memory");
    else
      asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                   : "=l"(pair.x), "=l"(pair.y)
                   : "l"(reads + std::size_t{2} * word)
                   : "memory");
    return pair;
  }

  /// Returns the last write. Lanes that read together fill both cells, since odd and even ones
  /// start with different ones.
  __device__ Cell noteRead(unsigned word) const {
    volatile Cell *pair = reads + std::size_t{2} * word;
    const unsigned side = thread.number % 2;
    const Cell first = pair[side];
    pair[(isSpent(first) | isOwn(first)) ? side : side ^ 1] = mine;
    return fresh(writes[word]);
  }

  [[nodiscard]] __device__ bool isOwn(Cell cell) const { return Its::thread(cell ^ mine) == 0; }

  /// Whether it is empty, of another launch, or of this block before a barrier.
  [[nodiscard]] __device__ bool isSpent(Cell cell) const {
    const bool isEarlier = Its::phase(cell ^ mine) != 0;
    if constexpr (IsShared)
      return isEarlier;
    else
      return (Its::thread(cell) - serials.x >= serials.y) |
             (isEarlier & (Its::thread(cell ^ mine) >> serials.z == 0));
  }

  [[nodiscard]] __device__ bool mayClash(Cell other) const {
    return ((bytes == 15) | ((bytesOf(other) & bytes) != 0)) & !isOwn(other) & !isSpent(other);
  }

  [[nodiscard]] __device__ bool disturbsRead(Cell write) const {
    return mayClash(write) &
           ((detailsOf(details).kind == PlainRead) | (kindOf(write) < BlockAtomic));
  }

  [[nodiscard]] __device__ bool disturbsWrite(Cell write) const {
    return mayClash(write) & ((detailsOf(details).kind != Atomic) | (kindOf(write) != Atomic));
  }

  [[nodiscard]] __device__ bool isDisturbed(Cell read) const {
    return mayClash(read) & ((detailsOf(details).kind < BlockAtomic) | (kindOf(read) == PlainRead));
  }

  Plan &plan;
  Cell *reads;
  Cell *writes;
  unsigned bytes;
  unsigned details;
  Thread thread;
  /// The launch's first, their count, and the bits of a block's.
  uint4 serials;
  Cell mine = 0;
};

} // namespace cuvet::runtime::clone
