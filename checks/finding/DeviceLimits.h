// What GPUs allow. All since compute capability 3.0 share these limits, except for shared memory.
#pragma once

#include <cstdint>

namespace cuvet::limits {

inline constexpr std::int64_t threadsPerWarp = 32;
inline constexpr std::int64_t threadsPerBlock = 1024;
inline constexpr std::int64_t blockDepth = 64;
inline constexpr std::int64_t gridWidth = INT32_MAX;
/// For a grid's y and z.
inline constexpr std::int64_t gridHeight = 65535;
/// More than any GPU has.
inline constexpr std::int64_t multiprocessors = 256;
inline constexpr std::int64_t blocksPerMultiprocessor = 32;
inline constexpr std::int64_t threadsPerMultiprocessor = 2048;
/// cudaMallocPitch rounds each row up to this many bytes.
inline constexpr std::int64_t pitchAlignment = 512;

inline constexpr std::int64_t kibibyte = 1024;
/// A block gets more only after cudaFuncSetAttribute.
inline constexpr std::int64_t sharedBytesByDefault = 48 * kibibyte;

/// The most shared memory that a block can ask for. `architecture` is as in 86, or 0 for any GPU.
constexpr std::int64_t sharedBytesAtMost(unsigned architecture) {
  switch (architecture) {
  case 70:
  case 72:
    return 96 * kibibyte;
  case 75:
    return 64 * kibibyte;
  case 80:
  case 87:
    return 163 * kibibyte;
  case 86:
  case 88:
  case 89:
  case 120:
  case 121:
    return 99 * kibibyte;
  default:
    return architecture != 0 && architecture < 70 ? sharedBytesByDefault : 227 * kibibyte;
  }
}

/// No GPU runs more blocks of this many threads at a time.
constexpr std::int64_t residentBlocks(std::int64_t threads) {
  const std::int64_t fitting = threadsPerMultiprocessor / (threads < 1 ? 1 : threads);
  return multiprocessors * (fitting < blocksPerMultiprocessor ? fitting : blocksPerMultiprocessor);
}

} // namespace cuvet::limits
