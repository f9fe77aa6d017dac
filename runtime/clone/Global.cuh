// The checks of global memory, for an access that the clone's own test does not settle.
#pragma once

#include "runtime/clone/Shared.cuh"

namespace cuvet::runtime::clone {

/// The buffer that a pointer points into.
extern "C" __device__ __noinline__ const Bounds *cuvetFind(Plan *plan, std::uint64_t pointer) {
  const Bounds *first = onGpu(fixed(plan->regions));
#pragma unroll 1
  for (unsigned count = __ldg(&plan->regionCount); count > 1; count -= count / 2)
    if (const Bounds *middle = first + std::size_t{count / 2} * 2;
        __ldg(&middle->quick.start) <= pointer)
      first = middle;
  const std::uint64_t offset = pointer - __ldg(&first->quick.start);
  return offset < __ldg(&first->size) ? first + (offset != 0) : &plan->nowhere;
}

__device__ __forceinline__ bool holds(const Bounds &buffer, std::uint64_t address,
                                      unsigned details) {
  const std::uint64_t offset = address - __ldg(&buffer.quick.start);
  const std::uint64_t size = __ldg(&buffer.size);
  return (offset < size) & (offset + sizeOf(details) <= size) & !(address & (sizeOf(details) - 1));
}

__device__ __forceinline__ std::uint64_t wordIn(const Bounds &buffer, std::uint64_t address) {
  return address / wordBytes - __ldg(&buffer.quick.start) / wordBytes;
}

/// For a generic address, which may be in any memory. Returns the buffer in which the access is to
/// be followed, or null if it has been dealt with.
template <bool IsWrite, bool SeeksRaces>
__device__ __forceinline__ const Bounds *relocate(Plan *plan, const Bounds *own,
                                                  std::uint64_t address, unsigned details,
                                                  unsigned run, unsigned clock, unsigned partners) {
  const auto *pointer =
      reinterpret_cast<const void *>(address); // NOLINT(performance-no-int-to-ptr)
  if (__isShared(pointer)) {
    unsigned all = 0;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(all));
    const auto place = static_cast<unsigned>(__cvta_generic_to_shared(pointer));
    const unsigned start = dynamicStart() - min(plan->shared.staticBytes, dynamicStart());
    const unsigned size = dynamicStart() - start + min(all, plan->shared.dynamicBytes);
    if (SeeksRaces)
      (IsWrite ? cuvetWriteShared : cuvetReadShared)(plan, place, start, size, details,
                                                     IsWrite ? run : 1, clock, partners);
    else if (!fits(place, start, size, details))
      cuvetSend(plan, OutsideArray, details, static_cast<int>(place - start), 0);
    return nullptr;
  }
  if (!__isGlobal(pointer))
    return nullptr;
  const bool isTied =
      own->tie == Tie::Whole || (own->tie == Tie::Forwards && address >= own->quick.start);
  const Bounds *found = isTied ? own : cuvetFind(plan, address);
  if (!holds(*found, address, details)) {
    cuvetSend(plan, Stray, details, address, own->tie == Tie::None ? 0 : own->quick.start);
    return nullptr;
  }
  if (IsWrite && !found->isForeseen)
    raise(*plan, LacksForesight);
  return found;
}

template <bool IsWrite>
__device__ __forceinline__ void markMaps(Plan &plan, const Bounds &buffer, std::uint64_t address,
                                         unsigned details) {
  const std::uint64_t word = wordIn(buffer, address);
  if (std::uint8_t *footprint = fixed(buffer.footprint)) {
    // A volatile flag is meant to be used while other work runs.
    const bool isFlag = detailsOf(details).kind == (IsWrite ? +StrongWrite : +StrongRead);
    const unsigned use = !IsWrite                                ? device::WasRead
                         : detailsOf(details).kind == PlainWrite ? device::WasWritten
                                                                 : device::WasAtomic;
#pragma unroll 1
    for (unsigned part = 0; part < wordsOf(details) && !isFlag; ++part)
      device::leaveFootprint(footprint + word + part, bytesAt(address, details) | use);
  }
  if (std::uint8_t *written = fixed(buffer.written)) {
    bool isWritten = IsWrite && !detailsOf(details).isUpdate;
#pragma unroll 1
    for (unsigned part = 0; part < wordsOf(details); ++part) {
      isWritten = isWritten || fresh(onGpu(written)[word + part]);
      if (IsWrite)
        onGpu(written)[word + part] = 1;
    }
    if (!isWritten && !device::alternates(device::mapMargin, device::mapMargin, [&](int step) {
          return fresh((written + word)[step]) != 0;
        }))
      cuvetSend(&plan, Unwritten, details, address, 0);
  }
}

template <bool IsWrite>
__device__ __forceinline__ Cells<false> cellsAt(Plan &plan, std::uint64_t address, unsigned details,
                                                unsigned digest, Thread thread, std::uint64_t reads,
                                                std::uint64_t writes) {
  const auto cellAt = [&](std::uint64_t base, unsigned cells) {
    return static_cast<Cell *>(__cvta_global_to_generic(
        base + (address & ~std::uint64_t{wordBytes - 1}) * (cells * sizeof(Cell) / wordBytes)));
  };
  return {plan,
          onGpu(cellAt(reads, 2)),
          onGpu(cellAt(writes, 1)),
          bytesAt(address, details),
          details,
          hashOf<IsWrite>(digest),
          thread};
}

template <bool IsWrite, bool SeeksRaces>
__device__ __forceinline__ void watchGlobal(Plan &plan, const Bounds *own, std::uint64_t address,
                                            unsigned details, unsigned run, unsigned clock,
                                            unsigned partners) {
#pragma unroll 1
  for (unsigned count = countOf<IsWrite>(run); count > 0; --count, address += run >> strideShift) {
    const Bounds *buffer =
        holds(*own, address, details)
            ? own
            : relocate<IsWrite, SeeksRaces>(&plan, own, address, details, run, clock, partners);
    if (!buffer)
      continue;
    markMaps<IsWrite>(plan, *buffer, address, details);
    if (SeeksRaces && __ldg(&buffer->quick.writes)) {
      if (IsWrite)
        enrol(plan, details, run);
      const Thread thread{plan.firstSerial + threadInGrid(plan), clock, partners};
      touchCells<IsWrite>(cellsAt<IsWrite>(plan, address, details, run, thread,
                                           __ldg(&buffer->quick.reads),
                                           __ldg(&buffer->quick.writes)),
                          details, address);
    } else if (SeeksRaces && IsWrite) {
      raise(plan, LacksCells);
    }
  }
}

/// For an access that is inside a buffer which has cells and no maps.
template <bool IsWrite, unsigned Words>
__device__ __forceinline__ bool tryGlobal(Plan &plan, std::uint64_t address, unsigned details,
                                          unsigned digest, Thread thread, std::uint64_t reads,
                                          std::uint64_t writes) {
  const bool isKnown = !IsWrite || isEnrolled(plan, details, digest);
  return tryCells<IsWrite, Words>(
             cellsAt<IsWrite>(plan, address, details, digest, thread, reads, writes), details) &
         isKnown;
}

} // namespace cuvet::runtime::clone
