// How a patch tells the host of what it found, once for each instruction and cause.
#pragma once

#include "runtime/device/Threads.cuh"

namespace cuvet::runtime::device {

constexpr unsigned probes = 16;

/// What a patch is told of an access, in one register.
class Access {
public:
  __device__ Access(std::uint64_t pc, unsigned size, AccessKind kind, bool isShared)
      : bits(static_cast<unsigned>(pc / instructionBytes) << 8 | isShared << 7 | kind << 5 |
             (size - 1)) {}

  [[nodiscard]] __device__ unsigned instruction() const { return bits >> 8; }
  [[nodiscard]] __device__ bool isShared() const { return bits >> 7 & 1; }
  [[nodiscard]] __device__ unsigned kind() const { return bits >> 5 & 3; }
  [[nodiscard]] __device__ unsigned size() const { return (bits & 31) + 1; }
  [[nodiscard]] __device__ unsigned words() const { return (bits & 31) / wordBytes + 1; }

private:
  unsigned bits;
};

/// `flag` is one of the four at the start of the results.
__device__ __forceinline__ void raise(const Plan &plan, std::uint32_t &flag) {
  std::uint32_t &sent = plan.scratch->flags[&flag - &plan.results->hasUnknownSync];
  if (!fresh(sent))
    sent = flag = 1;
}

/// The index of a store in the launch's table, or 0 if that is full.
__device__ __forceinline__ unsigned enrol(const Plan &plan, unsigned instruction, unsigned value) {
  const unsigned key = instruction | 1U << 31;
#pragma unroll 1
  for (unsigned probe = 0; probe < probes; ++probe) {
    const unsigned index = 1 + (key + probe) % (storeCount - 1);
    Cell &slot = onGpu(plan.scratch)->stores[index];
    Cell entry = slot;
    if (entry == 0)
      entry = atomicCAS(&slot, 0, Cell{key} << 32 | value);
    if (entry == 0) {
      plan.results->stores[index] = key;
      return index;
    }
    if (entry >> 32 != key)
      continue;
    if (static_cast<unsigned>(entry) != value && !plan.scratch->isVaried[index])
      plan.scratch->isVaried[index] = plan.results->isVaried[index] = 1;
    return index;
  }
  return 0;
}

/// `cause` tells apart the reports of one instruction and kind.
__device__ __forceinline__ void send(const Plan &plan, const Report &report, unsigned cause) {
  const Cell key = Cell{report.instruction} << 28 ^ Cell { cause } << 3 ^ report.kind;
  const auto hash = static_cast<unsigned>(key * 0x9E3779B97F4A7C15ULL >> 40);
#pragma unroll 1
  for (unsigned probe = 0; probe < probes; ++probe) {
    const unsigned index = (hash + probe) % reportCount;
    Cell entry = plan.scratch->reportKeys[index];
    if (entry == 0)
      entry = atomicCAS(&plan.scratch->reportKeys[index], 0, key);
    if (entry == 0) {
      Report &sent = plan.results->reports[index];
      sent = report;
      sent.kind = Unused;
      __threadfence_system();
      sent.kind = report.kind;
      __threadfence_system();
      atomicExch(&plan.scratch->isSent[index], 1);
      return;
    }
    if (entry != key)
      continue;
    // A stray access may end the kernel, so it waits until its report is out.
    for (unsigned tries = 0;
         report.kind == Stray && tries < 10000 && !fresh(plan.scratch->isSent[index]); ++tries)
      __nanosleep(100);
    return;
  }
  raise(plan, plan.results->lacksReports);
}

} // namespace cuvet::runtime::device
