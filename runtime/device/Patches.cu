// The functions that a patched kernel calls before its accesses and barriers. They only watch: each
// access then happens as it would have.
//
// A patch has 24 registers, and saving one costs more than most of its work. So what is rare is
// kept out of line, and what is common keeps few values.
#include "runtime/device/Cells.cuh"

#include <sanitizer_patching.h>

namespace cuvet::runtime::device {
namespace {

__device__ __forceinline__ Access accessOf(std::uint64_t pc, unsigned size, unsigned flags,
                                           bool isShared) {
  const bool reads = flags & SANITIZER_MEMORY_DEVICE_FLAG_READ;
  return {pc, size, flags & SANITIZER_MEMORY_DEVICE_FLAG_WRITE ? (reads ? Atomic : Write) : Read,
          isShared};
}

__device__ __forceinline__ const Region &regionAt(const Plan &plan, std::uint64_t address) {
  const Region *first = onGpu(plan.regions);
#pragma unroll 1
  for (unsigned count = plan.regionCount; count > 1; count -= count / 2)
    if (first[count / 2].start <= address)
      first += count / 2;
  return *first;
}

__device__ __forceinline__ const Plan &planOf(void *data) {
  return *onGpu(static_cast<const Plan *>(data));
}

/// An access that has no cells, because it strays or because the shadow does not reach it.
__device__ __noinline__ void watchUnshadowed(const Plan &plan, Access access, std::uint64_t address,
                                             bool isInside) {
  if (!isInside || address & (access.size() - 1))
    report(plan, access, address, Stray, 0, 0);
  else if (!access.isShared())
    raise(plan, plan.results->lacksShadow);
  if (access.kind() == Atomic && plan.stamps)
    passAtomic(plan);
}

__device__ __noinline__ void noteUse(const Plan &plan, std::uint64_t address, Access access) {
  const Region &region = regionAt(plan, address);
  if (!region.footprint || address < region.start || address + access.size() > region.end)
    return;
  const unsigned bytes = access.size() >= wordBytes
                             ? UsedBytes
                             : ((1U << access.size()) - 1) << address % wordBytes & UsedBytes;
  const unsigned use = access.kind() == Read    ? WasRead
                       : access.kind() == Write ? WasWritten
                                                : WasAtomic;
#pragma unroll 1
  for (unsigned word = 0; word < access.words(); ++word)
    leaveFootprint(region.footprint + (address / wordBytes - region.start / wordBytes + word),
                   bytes | use);
}

/// Where an access lies in the shadow.
struct Location {
  bool isInside;
  bool hasCells;
  unsigned cell;
  std::uint8_t *written;
};

__device__ __forceinline__ Location locateGlobal(const Plan &plan, std::uint64_t address,
                                                 unsigned size) {
  const Region &region = regionAt(plan, address);
  const bool isInside =
      address >= region.start && address < region.end && size <= region.end - address;
  const std::uint64_t word = address / wordBytes - region.start / wordBytes;

  return {isInside,
          isInside && (address & (size - 1)) == 0 &&
              word + (size - 1) / wordBytes < region.shadowedWords,
          static_cast<unsigned>(region.firstCell + word),
          region.written ? region.written + word : nullptr};
}

/// From the kernel's first byte. The pointer's top byte is the block's place in its cluster.
__device__ __forceinline__ int sharedOffset(const Plan &plan, unsigned pointer) {
  return (static_cast<int>(pointer << 8) >> 8) - static_cast<int>(plan.sharedStart);
}

__device__ __forceinline__ Location locateShared(const Plan &plan, int offset, unsigned size) {
  const bool isInside = (offset >= 0) & (offset + size <= plan.sharedBytes);
  const auto block = static_cast<unsigned>(blockInGrid());
  return {isInside,
          static_cast<bool>(isInside & ((offset & (size - 1)) == 0) & (block < plan.sharedBlocks)),
          block * ((plan.sharedBytes + wordBytes - 1) / wordBytes) +
              static_cast<unsigned>(offset) / wordBytes,
          nullptr};
}

/// Returns where the access is, having dealt with it if it has no cells.
template <bool IsShared>
__device__ __forceinline__ Location admit(const Plan &plan, std::uint64_t &address, Access access) {
  if (IsShared) {
    const int offset = sharedOffset(plan, address);
    if (offset < -static_cast<int>(sharedUnderrun) && offset >= -static_cast<int>(plan.sharedStart))
      return {};
    address = offset;
  }
  const Location at = IsShared ? locateShared(plan, address, access.size())
                               : locateGlobal(plan, address, access.size());
  if (!at.hasCells)
    watchUnshadowed(plan, access, address, at.isInside);
  return at;
}

template <bool IsShared>
__device__ __noinline__ void examineRead(const Plan &plan, std::uint64_t address, Access access) {
  if (const Location at = admit<IsShared>(*onGpu(&plan), address, access); at.hasCells)
    watchRead<IsShared>(plan, access, address, at.cell, at.written);
}

template <bool IsShared>
__device__ __noinline__ void examineWrite(const Plan &plan, std::uint64_t pointer,
                                          const void *value, Access access) {
  std::uint64_t address = pointer;
  if (const Location at = admit<IsShared>(*onGpu(&plan), address, access); at.hasCells)
    watchWrite<IsShared>(plan, access, address, at.cell, at.written, value,
                         IsShared ? __cvta_shared_to_generic(pointer)
                                  : __cvta_global_to_generic(pointer));
}

} // namespace

// A launch that is not being watched has no data.
//
// For a generic pointer the Sanitizer API calls the global patch and then the shared one, each
// under a predicate that it does not save across the first call. So the second may be called by
// mistake, with the first's result as its data. A result of 64 zero bits makes that a launch with
// no data.
#define PATCH extern "C" __device__ __noinline__ std::uint64_t

PATCH onGlobal(void *data, std::uint64_t pc, void *pointer, unsigned size, unsigned flags,
               const void *value) {
  if (!data || flags & SANITIZER_MEMORY_DEVICE_FLAG_PREFETCH)
    return SANITIZER_PATCH_SUCCESS;
  const Plan &plan = planOf(data);
  const Access access = accessOf(pc, size, flags, false);
  const auto address = reinterpret_cast<std::uint64_t>(pointer);
  if (plan.hasFootprints)
    noteUse(plan, address, access);
  if (access.kind() != Read) {
    examineWrite<false>(plan, address, value, access);
  } else if (const Location at = locateGlobal(plan, address, size);
             !at.hasCells || (at.written && !*onGpu(at.written)) ||
             !noteRead<false>(plan, access, address, at.cell)) {
    examineRead<false>(plan, address, access);
  }
  return SANITIZER_PATCH_SUCCESS;
}

PATCH onShared(void *data, std::uint64_t pc, void *pointer, unsigned size, unsigned flags,
               const void *value) {
  if (!data)
    return SANITIZER_PATCH_SUCCESS;
  const Plan &plan = planOf(data);
  const Access access = accessOf(pc, size, flags, true);
  const auto raw = static_cast<unsigned>(reinterpret_cast<std::uint64_t>(pointer));
  if (access.kind() != Read) {
    examineWrite<true>(plan, raw, value, access);
    return SANITIZER_PATCH_SUCCESS;
  }
  const int offset = sharedOffset(plan, raw);
  const Location at = locateShared(plan, offset, size);
  if (!at.hasCells || !noteRead<true>(plan, access, offset, at.cell)) {
    examineRead<true>(plan, raw, access);
  }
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
    meetWarp(planOf(data));
  return SANITIZER_PATCH_SUCCESS;
}

} // namespace cuvet::runtime::device
