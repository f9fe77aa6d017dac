// Compares each access with the earlier ones to its words, and records it for the later ones.
#pragma once

#include "runtime/device/Order.cuh"

namespace cuvet::runtime::device {

__device__ __forceinline__ unsigned load(const std::uint8_t *bytes, unsigned size) {
  if (size == 1)
    return fresh(*bytes);
  if (size == 2)
    return fresh(*reinterpret_cast<const std::uint16_t *>(bytes));
  return fresh(*reinterpret_cast<const std::uint32_t *>(bytes));
}

/// A block's shared cells are used by one multiprocessor only, so its cache may serve them.
template <bool IsShared> __device__ __forceinline__ Cell loadCell(const Cell *place) {
  Cell cell = 0;
  if constexpr (IsShared) // NOLINT(bugprone-branch-clone): the scopes differ
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(cell) : "l"(place) : "memory");
  else
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(cell) : "l"(place) : "memory");
  return cell;
}

/// The other of a word's two cells for reads.
__device__ __forceinline__ const Cell *twinOf(const Cell *cell) {
  return reinterpret_cast<std::uint64_t>(cell) & sizeof(Cell) ? cell - 1 : cell + 1;
}

__device__ __forceinline__ unsigned bytesOf(Cell cell) { return cell >> bytesShift & 0xF; }
__device__ __forceinline__ unsigned kindOf(Cell write) { return write >> kindShift & 3; }

/// The part of this access's cells that reads and writes have in common.
__device__ __forceinline__ Cell cellOf(const Plan &plan, Access access, unsigned address) {
  const unsigned thread = threadInGrid(plan);
  const unsigned bytes =
      access.size() >= wordBytes ? 0xF : ((1U << access.size()) - 1) << address % wordBytes;
  return Cell{thread << 4 | bytes} << bytesShift | unsigned{onGpu(plan.stamps)[thread]}
                                                       << stampShift;
}

__device__ __forceinline__ bool clash(const Plan &plan, Cell other, Cell mine) {
  return bytesOf(other & mine) && areConcurrent(plan.threadBits, other, mine);
}

__device__ __forceinline__ bool isOwnBlock(const Plan &plan, Cell other, Cell mine) {
  return threadOf(other ^ mine) >> plan.threadBits == 0;
}

/// Reports, unless atomics order the access after the earlier one, if there is one.
__device__ __noinline__ void report(const Plan &plan, Access access, std::uint64_t address,
                                    unsigned kind, Cell earlier, Cell mine) {
  const bool readMeetsAtomic = kind == AfterRead
                                   ? access.kind() == Atomic
                                   : access.kind() == Read && kindOf(earlier) == Atomic;
  if (earlier && !readMeetsAtomic && isHandedOver(plan, earlier, mine))
    return;
  const bool differs =
      kind == AfterWrite && access.kind() == Write && ((earlier ^ mine) & hashMask) != 0;
  const unsigned threads = threadOf(earlier ^ mine);
  const unsigned reach = (threads >> plan.threadBits != 0) + (threads >> warpBits != 0);
  const unsigned other =
      kind == AfterRead ? earlier & instructionMask : earlier >> storeShift & (storeCount - 1);
  send(plan,
       {kind, access.isShared(), access.kind(), access.size(), access.instruction(),
        threadInBlock(), differs, address, blockInGrid(), earlier},
       other << 3 | reach << 1 | differs);
}

/// Whether a cell holds nothing, or an access of this block with another stamp.
template <bool IsShared>
__device__ __forceinline__ bool isStale(const Plan &plan, Cell cell, Cell mine) {
  if constexpr (IsShared)
    return (cell == 0) | (stampOf(cell ^ mine) != 0);
  return (cell == 0) |
         ((stampOf(cell ^ mine) != 0) & (threadOf(cell ^ mine) >> plan.threadBits == 0));
}

/// Keeps the read for later writes to find. Returns false if an earlier write needs a closer look.
template <bool IsShared>
__device__ __forceinline__ bool noteRead(const Plan &plan, Access access, unsigned address,
                                         unsigned cell) {
  const Cell mine = cellOf(plan, access, address) | (access.instruction() & instructionMask);
#pragma unroll 1
  for (unsigned word = access.words(); word-- > 0;) {
    // Lanes that read together fill both cells, since odd and even ones start with different ones.
    const Cell *own = onGpu(plan.reads) + 2 * std::uint64_t{cell + word} + (threadIdx.x & 1);
    const Cell first = loadCell<IsShared>(own);
    if (!isStale<IsShared>(plan, first, mine))
      own = threadOf(first ^ mine) == 0 ? nullptr : twinOf(own);
    if (own && isStale<IsShared>(plan, loadCell<IsShared>(own), mine))
      asm volatile("st.global.u64 [%0], %1;" : : "l"(own), "l"(mine) : "memory");
    const Cell write = loadCell<IsShared>(plan.writes + (cell + word));
    const unsigned threads = threadOf(write ^ mine);
    const bool isOrdered = (threads == 0) | ((stampOf(write ^ mine) >> tickBits != 0) &
                                             (IsShared || threads >> plan.threadBits == 0));
    if (write == 0 ? IsShared : !isOrdered)
      return false;
  }
  return true;
}

template <bool IsShared>
__device__ __noinline__ bool isRegularHole(const Plan &plan, unsigned cell,
                                           const std::uint8_t *written) {
  return alternates(IsShared ? cell : mapMargin, mapMargin, [&](int step) {
    return IsShared ? loadCell<true>(plan.writes + cell + step) != 0 : fresh(written[step]) != 0;
  });
}

/// `written` is the words' part of their map, if they have one.
template <bool IsShared>
__device__ __forceinline__ void watchRead(const Plan &plan, Access access, std::uint64_t address,
                                          unsigned cell, const std::uint8_t *written) {
  // A wide read may take padding along, so it is unwritten only if all of its words are.
  bool isWritten = !IsShared && !written;
  const Cell mine = cellOf(plan, access, address);
  Cell rival = 0;
#pragma unroll 1
  for (unsigned word = 0; word < access.words(); ++word) {
    const Cell write = loadCell<IsShared>(plan.writes + cell + word);
    isWritten |= IsShared ? write != 0 : written && fresh(written[word]);
    // Polling a counter in global memory is too common an idiom to call a race.
    if ((kindOf(write) == Write || (IsShared && kindOf(write) == Atomic) ||
         (kindOf(write) == Idle && isOwnBlock(plan, write, mine))) &&
        clash(plan, write, mine))
      rival = write;
  }
  if (rival || (!isWritten && !isRegularHole<IsShared>(plan, cell, written)))
    report(plan, access, address, rival ? AfterWrite : Unwritten, rival, rival ? mine : 0);
}

/// What a write has met. It lies in memory, so as to take no registers from the writes that meet
/// nothing.
struct Rivals {
  volatile Cell mine;
  volatile Cell write;
  volatile Cell read;
};

/// `kinds` has a bit for each report that is due.
__device__ __noinline__ void finishWrite(const Plan &plan, Access access, std::uint64_t address,
                                         unsigned kinds, const Rivals &rivals) {
#pragma unroll 1
  for (unsigned kind = Unwritten; kind <= AfterWrite; ++kind)
    if (kinds >> kind & 1)
      // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a rival is set with its bit
      report(plan, access, address, kind,
             kind == Unwritten   ? 0
             : kind == AfterRead ? rivals.read
                                 : rivals.write,
             kind == Unwritten ? 0 : rivals.mine);
  if (access.kind() == Atomic)
    passAtomic(plan);
}

/// `value` is what a plain write is about to store, and `old` what it replaces.
template <bool IsShared>
__device__ __forceinline__ void watchWrite(const Plan &plan, Access access, std::uint64_t address,
                                           unsigned cell, std::uint8_t *written, const void *value,
                                           const void *old) {
  // Bit N of `changed` says that word N is unwritten, or gets a new value.
  unsigned changed = 0;
#pragma unroll 1
  for (unsigned word = 0; (IsShared || written) && word < access.words(); ++word) {
    changed |= !(IsShared ? loadCell<true>(plan.writes + cell + word) : fresh(onGpu(written)[word]))
               << word;
    if (!IsShared)
      onGpu(written)[word] = 1;
  }
  unsigned kinds = (access.kind() == Atomic && changed & 1) << Unwritten;
  unsigned hash = 0;
  const auto *bytes = access.kind() == Write ? static_cast<const std::uint8_t *>(value) : nullptr;
  const auto *contents = static_cast<const std::uint8_t *>(old);
#pragma unroll 1
  for (unsigned word = 0; bytes && word < access.words(); ++word) {
    const unsigned stored = load(bytes + std::size_t{word} * wordBytes, access.size());
    changed |= (stored != load(contents + std::size_t{word} * wordBytes, access.size())) << word;
    hash = (hash + stored) * 0x9E3779B1U;
  }
  const unsigned kind = bytes && !changed ? unsigned{Idle} : access.kind();
  const unsigned details = kind << kindShift |
                           enrol(plan, access.instruction(), hash) << storeShift |
                           hash >> (32 - storeShift);
  const Cell mine = cellOf(plan, access, address) | details;

  Rivals rivals;
#pragma unroll 1
  for (const unsigned end = cell + access.words(); cell != end; ++cell) {
    Cell *place = onGpu(plan.writes) + cell;
    const Cell write = IsShared ? atomicExch_block(place, mine) : atomicExch(place, mine);
    if (clash(plan, write, mine) && (kindOf(mine) != Atomic || kindOf(write) != Atomic)) {
      rivals.write = write;
      kinds |= 1 << AfterWrite;
    }
    if (kindOf(mine) == Atomic && !IsShared)
      continue;
    Cell read = loadCell<IsShared>(plan.reads + 2 * std::uint64_t{cell});
    if (!clash(plan, read, mine))
      read = loadCell<IsShared>(plan.reads + 2 * std::uint64_t{cell} + 1);
    if (clash(plan, read, mine) && (kindOf(mine) != Idle || isOwnBlock(plan, read, mine))) {
      rivals.read = read;
      kinds |= 1 << AfterRead;
    }
  }
  if (kinds || access.kind() == Atomic) {
    rivals.mine = mine;
    finishWrite(plan, access, address, kinds, rivals);
  }
}

} // namespace cuvet::runtime::device
