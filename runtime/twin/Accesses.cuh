// What a twin calls for an access that its own quick test does not settle. `run` is a count and a
// stride, as in Layout.h, or for a store the value's digest.
#pragma once

#include "runtime/twin/Cells.cuh"

extern "C" {
/// Starts where the kernel's own dynamic shared memory does.
extern __shared__ __align__(16) unsigned char cuvetDynamic[]; // NOLINT(modernize-avoid-c-arrays)
}

namespace cuvet::runtime::twin {

constexpr unsigned variedValue = 2;

__device__ __forceinline__ unsigned sizeOf(unsigned details) {
  return 1U << detailsOf(details).sizeLog2;
}

__device__ __forceinline__ unsigned wordsOf(unsigned details) {
  return (sizeOf(details) + wordBytes - 1) / wordBytes;
}

__device__ __forceinline__ unsigned bytesAt(unsigned address, unsigned details) {
  return sizeOf(details) >= wordBytes ? 15 : ((1U << sizeOf(details)) - 1) << address % wordBytes;
}

__device__ __forceinline__ unsigned hashOf(unsigned digest) {
  return (digest ^ digest >> 15) * 0x9E3779B1U >> (32 - siteShift);
}

__device__ __noinline__ void enrol(Plan *plan, unsigned site, unsigned value) {
  const unsigned first = atomicCAS(&plan->stored[site], 0, value);
  if (first == 0)
    plan->results->ran[site] = 1;
  else if (first != value && atomicExch(&plan->stored[site], variedValue) != variedValue)
    plan->results->isVaried[site] = 1;
}

__device__ __forceinline__ void noteStore(Plan &plan, unsigned details, unsigned digest) {
  const unsigned site = detailsOf(details).site % siteCount;
  const unsigned value = (digest ^ digest >> 15) * 0x9E3779B1U | 1;
  if (const unsigned first = plan.stored[site]; first != value && first != variedValue)
    enrol(&plan, site, value);
}

/// The buffer that a pointer points into.
extern "C" __device__ __noinline__ const Bounds *cuvetFind(Plan *plan, std::uint64_t pointer) {
  const Bounds *first = onGpu(fixed(plan->regions));
#pragma unroll 1
  for (unsigned count = __ldg(&plan->regionCount); count > 1; count -= count / 2)
    if (const Bounds *middle = first + std::size_t{count / 2} * 2; __ldg(&middle->start) <= pointer)
      first = middle;
  const std::uint64_t offset = pointer - __ldg(&first->start);
  return offset < __ldg(&first->size) ? first + (offset != 0) : &plan->nowhere;
}

/// An access to local or constant memory that is misaligned, or outside its array.
extern "C" __device__ __noinline__ void cuvetOutside(Plan *plan, int offset, unsigned size,
                                                     unsigned details, unsigned run) {
#pragma unroll 1
  for (unsigned count = run % (1U << strideShift); count > 0;
       --count, offset += static_cast<int>(run >> strideShift))
    if (offset < 0 || offset + sizeOf(details) > size || offset & (sizeOf(details) - 1))
      return cuvetSend(plan, OutsideArray, details, offset, 0);
}

__device__ __forceinline__ unsigned dynamicStart() {
  return static_cast<unsigned>(__cvta_generic_to_shared(cuvetDynamic));
}

/// Null if this block has none.
__device__ __forceinline__ Cell *sharedCellsOf(const Plan &plan) {
  if (!plan.sharedCells)
    return reinterpret_cast<Cell *>(cuvetDynamic + plan.marksOffset + marksBytes);
  return blockInGrid() < plan.sharedBlocks ? plan.sharedCells + blockInGrid() * plan.sharedWords * 3
                                           : nullptr;
}

__device__ __noinline__ void examineUnwrittenShared(Plan *plan, unsigned details, int offset,
                                                    unsigned word) {
  const Cell *writes = sharedCellsOf(*plan) + 2 * std::size_t{plan->sharedWords} + word;
  if (!device::alternates(word, plan->sharedWords - 1 - word,
                          [&](int step) { return fresh(writes[step]) != 0; }))
    cuvetSend(plan, Unwritten | InShared, details, offset, 0);
}

/// The array starts at `start` and has `size` bytes.
template <bool IsWrite>
__device__ __forceinline__ void watchShared(Plan &plan, unsigned address, unsigned start,
                                            unsigned size, unsigned details, unsigned run,
                                            unsigned clock, unsigned partners) {
  const unsigned stride = IsWrite ? 0 : run >> strideShift;
  unsigned count = IsWrite ? 1 : run % (1U << strideShift);
  if (address - start >= size || address - start + (count - 1) * stride + sizeOf(details) > size ||
      address & (sizeOf(details) - 1))
    return cuvetOutside(&plan, static_cast<int>(address - start), size, details, IsWrite ? 1 : run);
  Cell *cells = sharedCellsOf(plan);
  const unsigned first = dynamicStart() - plan.staticBytes;
  if (plan.sharedWords == 0)
    return;
  if (!cells || start < first)
    return raise(plan, LacksCells);
  const unsigned words = wordsOf(details);
  if (!IsWrite && detailsOf(details).isAlone) {
    const Cell *writes = cells + 2 * std::size_t{plan.sharedWords};
    bool areWritten = true;
#pragma unroll 4
    for (unsigned step = 0; step < count; ++step)
      areWritten &= reinterpret_cast<const unsigned *>(writes + (address + step * stride - first) /
                                                                    wordBytes)[0] != 0;
    if (areWritten)
      return;
  }
  if (IsWrite)
    noteStore(plan, details, run);
  const Cells<true> shadow(plan, cells, plan.sharedWords, details, clock, partners);
#pragma unroll 1
  for (; count > 0; --count, address += stride) {
    const unsigned word = (address - first) / wordBytes;
    // A wide read may take padding along, so it is unwritten only if all of its words are.
    bool isWritten = IsWrite && !detailsOf(details).isUpdate;
#pragma unroll 1
    for (unsigned part = 0; part < words; ++part)
      isWritten |= IsWrite ? shadow.write(word + part, bytesAt(address, details), hashOf(run),
                                          address - start)
                           : shadow.read(word + part, bytesAt(address, details), address - start);
    if (!isWritten)
      examineUnwrittenShared(&plan, details, static_cast<int>(address - start), word);
  }
}

extern "C" __device__ __noinline__ void cuvetReadShared(Plan *plan, unsigned address,
                                                        unsigned start, unsigned size,
                                                        unsigned details, unsigned run,
                                                        unsigned clock, unsigned partners) {
  watchShared<false>(*onGpu(plan), address, start, size, details, run, clock, partners);
}

extern "C" __device__ __noinline__ void cuvetWriteShared(Plan *plan, unsigned address,
                                                         unsigned start, unsigned size,
                                                         unsigned details, unsigned run,
                                                         unsigned clock, unsigned partners) {
  watchShared<true>(*onGpu(plan), address, start, size, details, run, clock, partners);
}

/// For a generic address, which may be in any memory. Returns the buffer in which the access is to
/// be followed, or null if it has been dealt with.
__device__ __noinline__ const Bounds *relocate(Plan *plan, const Bounds *own, std::uint64_t address,
                                               unsigned details, unsigned run, unsigned clock,
                                               unsigned partners) {
  const auto *pointer =
      reinterpret_cast<const void *>(address); // NOLINT(performance-no-int-to-ptr)
  if (__isShared(pointer)) {
    unsigned all = 0;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(all));
    const auto place = static_cast<unsigned>(__cvta_generic_to_shared(pointer));
    const unsigned start = dynamicStart() - min(plan->staticBytes, dynamicStart());
    const unsigned size = dynamicStart() - start + min(all, plan->dynamicBytes);
    if (detailsOf(details).isWrite)
      cuvetWriteShared(plan, place, start, size, details, run, clock, partners);
    else
      cuvetReadShared(plan, place, start, size, details, 1, clock, partners);
    return nullptr;
  }
  if (!__isGlobal(pointer))
    return nullptr;
  const bool isTied =
      own->tie == Tie::Whole || (own->tie == Tie::Forwards && address >= own->start);
  const Bounds *found = isTied ? own : cuvetFind(plan, address);
  if (address - found->start < found->size &&
      address - found->start + sizeOf(details) <= found->size && !(address & (sizeOf(details) - 1)))
    return found;
  cuvetSend(plan, Stray, details, address, own->tie == Tie::None ? 0 : own->start);
  return nullptr;
}

__device__ __noinline__ void examineUnwritten(Plan *plan, unsigned details, std::uint64_t address,
                                              const std::uint8_t *written) {
  if (!device::alternates(device::mapMargin, device::mapMargin,
                          [&](int step) { return fresh(written[step]) != 0; }))
    cuvetSend(plan, Unwritten, details, address, 0);
}

template <bool IsWrite>
__device__ __forceinline__ void watchGlobal(Plan &plan, const Bounds *buffer, std::uint64_t address,
                                            unsigned details, unsigned run, unsigned clock,
                                            unsigned partners) {
  if (const std::uint64_t offset = address - __ldg(&buffer->start), size = __ldg(&buffer->size);
      offset >= size || offset + sizeOf(details) > size || address & (sizeOf(details) - 1))
    buffer = relocate(&plan, buffer, address, details, run, clock, partners);
  if (!buffer)
    return;
  const std::uint64_t word = address / wordBytes - __ldg(&buffer->start) / wordBytes;
  const unsigned words = wordsOf(details);
  const unsigned bytes = bytesAt(address, details);
  if (std::uint8_t *footprint = fixed(buffer->footprint)) {
    const bool isStrong = detailsOf(details).kind >= (IsWrite ? +StrongWrite : +StrongRead);
#pragma unroll 1
    for (unsigned part = 0; part < words && (IsWrite || !isStrong); ++part)
      device::leaveFootprint(footprint + word + part, bytes | (!IsWrite   ? device::WasRead
                                                               : isStrong ? device::WasAtomic
                                                                          : device::WasWritten));
  }
  if (std::uint8_t *written = fixed(buffer->written)) {
    bool isWritten = IsWrite && !detailsOf(details).isUpdate;
#pragma unroll 1
    for (unsigned part = 0; part < words; ++part) {
      isWritten = isWritten || fresh(onGpu(written)[word + part]);
      if (IsWrite)
        onGpu(written)[word + part] = 1;
    }
    if (!isWritten)
      examineUnwritten(&plan, details, address, written + word);
  }
  if (Cell *cells = fixed(buffer->cells)) {
    if (IsWrite)
      noteStore(plan, details, run);
    const Cells<false> shadow(plan, onGpu(cells), __ldg(&buffer->size) / wordBytes + 2, details,
                              clock, partners);
#pragma unroll 1
    for (unsigned part = 0; part < words; ++part)
      if (IsWrite)
        shadow.write(word + part, bytes, hashOf(run), address);
      else
        shadow.read(word + part, bytes, address);
  } else if (IsWrite && plan.seeksRaces) {
    raise(plan, LacksCells);
  }
}

extern "C" __device__ __noinline__ void cuvetRead(Plan *plan, const Bounds *buffer,
                                                  std::uint64_t address, unsigned details,
                                                  unsigned run, unsigned clock, unsigned partners) {
#pragma unroll 1
  for (; run % (1U << strideShift) > 0; --run, address += run >> strideShift)
    watchGlobal<false>(*onGpu(plan), buffer, address, details, run, clock, partners);
}

extern "C" __device__ __noinline__ void cuvetWrite(Plan *plan, const Bounds *buffer,
                                                   std::uint64_t address, unsigned details,
                                                   unsigned run, unsigned clock,
                                                   unsigned partners) {
  watchGlobal<true>(*onGpu(plan), buffer, address, details, run, clock, partners);
}

} // namespace cuvet::runtime::twin
