// The functions that a patched kernel calls before its accesses and barriers. They only watch: each
// access then happens as it would have.
#include "runtime/device/Order.cuh"

#include <sanitizer_patching.h>

namespace cuvet::runtime::device {
namespace {

/// One instruction's access, as its patch is told of it.
struct Access {
  std::uint64_t pc;
  std::uint64_t address;
  unsigned size;
  AccessKind kind;
  /// What a plain write is about to store.
  const void *value;
};

/// Where the cells and the contents of the accessed words are.
struct Words {
  std::uint64_t firstCell;
  const std::uint8_t *contents;
  std::uint8_t *written;
};

__device__ __forceinline__ AccessKind kindOf(unsigned flags) {
  const bool reads = flags & SANITIZER_MEMORY_DEVICE_FLAG_READ;
  return flags & SANITIZER_MEMORY_DEVICE_FLAG_WRITE ? (reads ? Atomic : Write) : Read;
}

__device__ __forceinline__ unsigned load(const std::uint8_t *bytes, unsigned size) {
  if (size == 1)
    return fresh(*bytes);
  if (size == 2)
    return fresh(*reinterpret_cast<const std::uint16_t *>(bytes));
  return fresh(*reinterpret_cast<const std::uint32_t *>(bytes));
}

/// A block's shared cells are used by one multiprocessor only, so its cache may serve them.
template <bool IsShared> __device__ __forceinline__ Cell loadWrite(const Cell *place) {
  Cell cell = 0;
  if constexpr (IsShared)
    asm volatile("ld.relaxed.cta.global.u64 %0, [%1];" : "=l"(cell) : "l"(place) : "memory");
  else
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(cell) : "l"(place) : "memory");
  return cell;
}

template <bool IsShared> __device__ __forceinline__ ReadPair loadReads(const ReadPair *place) {
  ReadPair pair{};
  if constexpr (IsShared)
    asm volatile("ld.relaxed.cta.global.v2.u64 {%0, %1}, [%2];"
                 : "=l"(pair.even), "=l"(pair.odd)
                 : "l"(place)
                 : "memory");
  else
    asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                 : "=l"(pair.even), "=l"(pair.odd)
                 : "l"(place)
                 : "memory");
  return pair;
}

__device__ __forceinline__ unsigned bytesOf(Cell cell) { return cell >> bytesShift & 0xF; }
__device__ __forceinline__ unsigned kindOf(Cell write) { return write >> kindShift & 3; }

/// Keeps the reads that a later write could race with.
template <bool IsShared>
__device__ __forceinline__ void noteRead(unsigned threadBits, ReadPair *place, Cell mine) {
  const ReadPair pair = loadReads<IsShared>(place);
  // Lanes that read together thereby fill both cells.
  const bool isOdd = threadOf(mine) & 1;
  const Cell own = isOdd ? pair.odd : pair.even;
  const Cell spare = isOdd ? pair.even : pair.odd;
  if (!bytesOf(own) || !areConcurrent(threadBits, own, mine))
    (isOdd ? place->odd : place->even) = mine;
  else if (!bytesOf(spare) || !areConcurrent(threadBits, spare, mine))
    (isOdd ? place->even : place->odd) = mine;
}

/// What an access has found: at most one report of each kind.
struct Found {
  Cell mine = 0;
  Cell write = 0;
  Cell read = 0;
  bool isWritten = false;
};

template <bool IsShared>
__device__ __forceinline__ Found watchRead(const Plan &plan, const Access &access, Words words,
                                           Cell mine) {
  const unsigned threadBits = plan.threadBits;
  Found found{mine};
  mine |= access.pc / instructionBytes & instructionMask;
#pragma unroll 1
  for (unsigned word = 0; word * wordBytes < access.size; ++word) {
    noteRead<IsShared>(threadBits, plan.reads + words.firstCell + word, mine);
    const Cell write = loadWrite<IsShared>(plan.writes + words.firstCell + word);
    found.isWritten |= write != 0;
    // Polling a counter in global memory is too common an idiom to call a race.
    const bool disturbs = kindOf(write) == Write || (IsShared && kindOf(write) == Atomic);
    if (disturbs && bytesOf(write & mine) && areConcurrent(threadBits, write, mine))
      found.write = write;
  }
  return found;
}

template <bool IsShared>
__device__ __forceinline__ Found watchWrite(const Plan &plan, const Access &access, Words words,
                                            const Cell base) {
  const auto *value = static_cast<const std::uint8_t *>(access.value);
  const bool isPlain = access.kind == Write && value;
  const unsigned store = enrol(plan, access.pc, isPlain ? load(value, access.size) : 0);
  Found found{base};
#pragma unroll 1
  for (unsigned offset = 0; offset < access.size; offset += wordBytes) {
    const std::uint64_t cell = words.firstCell + offset / wordBytes;
    const unsigned stored = isPlain ? load(value + offset, access.size) : 0;
    const bool wasWritten = IsShared ? loadWrite<true>(plan.writes + cell) != 0
                                     : !words.written || fresh(words.written[offset / wordBytes]);
    const bool isIdle = isPlain && wasWritten && stored == load(words.contents + offset, access.size);
    const Cell mine = base | (isIdle ? Idle : access.kind) << kindShift | store << storeShift |
                      stored * 0x9E3779B1U >> (32 - storeShift);
    const Cell write = IsShared ? atomicExch_block(plan.writes + cell, mine)
                                : atomicExch(plan.writes + cell, mine);
    found.isWritten |= wasWritten;
    const auto clashes = [&](Cell other) {
      return bytesOf(other & mine) && areConcurrent(plan.threadBits, other, mine);
    };
    if (clashes(write) && (access.kind != Atomic || kindOf(write) != Atomic) &&
        (!found.write || (write ^ mine) & hashMask)) {
      found.write = write;
      found.mine = mine;
    }
    if (isIdle || (access.kind == Atomic && !IsShared))
      continue;
    const ReadPair reads = loadReads<IsShared>(plan.reads + cell);
    found.read = clashes(reads.even) ? reads.even : clashes(reads.odd) ? reads.odd : found.read;
  }
  return found;
}

/// Sends the reports of one access. `kinds` has a bit for each.
template <bool IsShared>
__device__ __forceinline__ void report(const Plan &plan, const Access &access, const Found &found,
                                       unsigned kinds) {
#pragma unroll 1
  for (unsigned kind = Stray; kind <= AfterWrite; ++kind) {
    if (!(kinds >> kind & 1))
      continue;
    const Cell earlier = kind == AfterRead ? found.read : kind == AfterWrite ? found.write : 0;
    const bool readMeetsAtomic = kind == AfterRead ? access.kind == Atomic
                                                   : access.kind == Read && kindOf(earlier) == Atomic;
    if (earlier && !readMeetsAtomic && isHandedOver(plan, earlier, found.mine))
      continue;
    const bool differs =
        kind == AfterWrite && access.kind == Write && ((earlier ^ found.mine) & hashMask) != 0;
    const unsigned threads = earlier ? threadOf(earlier ^ found.mine) : 0;
    const unsigned reach = (threads >> plan.threadBits != 0) + (threads >> warpBits != 0);
    const unsigned other = kind == AfterRead ? earlier & instructionMask
                                             : earlier >> storeShift & (storeCount - 1);
    send(plan,
         {kind, IsShared, access.kind, access.size, access.pc, access.address, blockInGrid(),
          threadInBlock(), differs, earlier},
         other << 3 | reach << 1 | differs);
  }
}

/// `words` is null for an access that has no cells, and `kinds` are the reports already due.
template <bool IsShared>
__device__ __forceinline__ void watch(const Plan &plan, const Access &access, bool hasCells,
                                      Words words, unsigned kinds) {
  Found found;
  unsigned thread = 0;
  unsigned stamp = 0;
  if (plan.stamps) {
    thread = threadInGrid(plan);
    stamp = plan.stamps[thread];
  }
  if (hasCells) {
    const unsigned bytes = access.size >= wordBytes
                               ? 0xF
                               : ((1U << access.size) - 1) << access.address % wordBytes;
    const Cell mine = Cell{thread << 4 | bytes} << bytesShift | stamp << stampShift;
    found = access.kind == Read ? watchRead<IsShared>(plan, access, words, mine)
                                : watchWrite<IsShared>(plan, access, words, mine);
    kinds |= (found.read != 0) << AfterRead | (found.write != 0) << AfterWrite;
    // A wide read may take padding along, so it counts only if none of its words is written.
    bool isWritten = IsShared ? found.isWritten : !words.written;
#pragma unroll 1
    for (unsigned word = 0; words.written && word * wordBytes < access.size; ++word) {
      isWritten |= fresh(words.written[word]);
      if (access.kind != Read)
        words.written[word] = 1;
    }
    kinds |= (!isWritten && access.kind != Write) << Unwritten;
  }
  if (kinds)
    report<IsShared>(plan, access, found, kinds);
  if (access.kind == Atomic && plan.stamps)
    passAtomic(plan, thread, stamp);
}

__device__ __forceinline__ const Region *regionAt(const Plan &plan, std::uint64_t address) {
  const Region *first = plan.regions;
#pragma unroll 1
  for (unsigned count = plan.regionCount; count > 1; count -= count / 2)
    if (first[count / 2].start <= address)
      first += count / 2;
  return first;
}

/// The table that holds the plan is never written while a kernel runs.
__device__ __forceinline__ const Plan &planOf(void *data) {
  __builtin_assume(__isGlobal(data));
  return *static_cast<const Plan *>(data);
}

} // namespace

// A launch that is not being watched has no data.
#define PATCH extern "C" __device__ __noinline__ SanitizerPatchResult

PATCH onGlobal(void *data, std::uint64_t pc, void *pointer, unsigned size, unsigned flags,
               const void *value) {
  if (!data || flags & SANITIZER_MEMORY_DEVICE_FLAG_PREFETCH)
    return SANITIZER_PATCH_SUCCESS;
  const Plan &plan = planOf(data);
  const auto address = reinterpret_cast<std::uint64_t>(pointer);
  const Region &region = *regionAt(plan, address);
  const Access access{pc, address, size, kindOf(flags), value};
  const bool isInside = address >= region.start && address < region.end && size <= region.end - address;
  const std::uint64_t word = address / wordBytes - region.start / wordBytes;
  // A misaligned access is left to fault by itself.
  const bool isUsable = isInside && (address & (size - 1)) == 0;
  const bool hasCells = isUsable && word + (size - 1) / wordBytes < region.shadowedWords;
  if (isUsable && !hasCells)
    raise(plan, plan.results->lacksShadow);
  watch<false>(plan, access, hasCells,
               {region.firstCell + word, static_cast<const std::uint8_t *>(pointer),
                region.written ? region.written + word : nullptr},
               !isInside << Stray);
  return SANITIZER_PATCH_SUCCESS;
}

PATCH onShared(void *data, std::uint64_t pc, void *pointer, unsigned size, unsigned flags,
               const void *value) {
  if (!data)
    return SANITIZER_PATCH_SUCCESS;
  const Plan &plan = planOf(data);
  // The top byte is the block's place in its cluster.
  const auto raw = static_cast<unsigned>(reinterpret_cast<std::uint64_t>(pointer));
  const int offset = (static_cast<int>(raw << 8) >> 8) - static_cast<int>(plan.sharedStart);
  if (offset < -static_cast<int>(sharedUnderrun) && offset >= -static_cast<int>(plan.sharedStart))
    return SANITIZER_PATCH_SUCCESS;
  const Access access{pc, static_cast<std::uint64_t>(offset), size, kindOf(flags), value};
  const bool isInside = offset >= 0 && offset + size <= plan.sharedBytes;
  const std::uint64_t block = blockInGrid();
  const unsigned blockWords = (plan.sharedBytes + wordBytes - 1) / wordBytes;
  watch<true>(plan, access, isInside && (offset & (size - 1)) == 0 && block < plan.sharedBlocks,
              {block * blockWords + static_cast<unsigned>(offset) / wordBytes,
               static_cast<const std::uint8_t *>(__cvta_shared_to_generic(raw)), nullptr},
              !isInside << Stray);
  return SANITIZER_PATCH_SUCCESS;
}

PATCH onUnknownSync(void *data) {
  if (data)
    raise(planOf(data), planOf(data).results->hasUnknownSync);
  return SANITIZER_PATCH_SUCCESS;
}

PATCH onBarrier(void *data, std::uint64_t /*pc*/, unsigned /*index*/, unsigned threads) {
  if (!data || !planOf(data).stamps)
    return SANITIZER_PATCH_SUCCESS;
  const Plan &plan = planOf(data);
  if (threads != 0 && threads < blockDim.x * blockDim.y * blockDim.z)
    raise(plan, plan.results->hasUnknownSync);
  passBarrier(plan);
  return SANITIZER_PATCH_SUCCESS;
}

PATCH onWarpSync(void *data) {
  if (data && planOf(data).stamps)
    meetWarp(planOf(data), threadInGrid(planOf(data)));
  return SANITIZER_PATCH_SUCCESS;
}

} // namespace cuvet::runtime::device
