// The GPU that the CPU device says it is, and whose limits it keeps: those of an H100.
#pragma once

#include "checks/finding/DeviceLimits.h"

namespace cuvet::runtime::cpu::model {

inline constexpr unsigned architecture = 90;
inline constexpr std::int64_t multiprocessors = 132;
inline constexpr std::int64_t sharedBytesOnRequest = limits::sharedBytesAtMost(architecture);
/// CUDA keeps so much of a multiprocessor's shared memory for each block.
inline constexpr std::int64_t sharedBytesReserved = limits::kibibyte;
inline constexpr std::int64_t sharedBytesPerMultiprocessor =
    sharedBytesOnRequest + sharedBytesReserved;
inline constexpr std::uint64_t memoryBytes = std::uint64_t{80} << 30U;

/// Registers are taken never to be the limit.
constexpr std::int64_t blocksPerMultiprocessor(std::int64_t threads, std::int64_t sharedBytes) {
  const std::int64_t warps = (threads + limits::threadsPerWarp - 1) / limits::threadsPerWarp;
  const std::int64_t byThreads = limits::threadsPerMultiprocessor / limits::threadsPerWarp / warps;
  const std::int64_t byShared = sharedBytesPerMultiprocessor / (sharedBytes + sharedBytesReserved);
  const std::int64_t fitting = byThreads < byShared ? byThreads : byShared;
  return fitting < limits::blocksPerMultiprocessor ? fitting : limits::blocksPerMultiprocessor;
}

} // namespace cuvet::runtime::cpu::model
