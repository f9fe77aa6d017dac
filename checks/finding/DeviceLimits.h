// Limits that every GPU since compute capability 3.0 shares.
#pragma once

#include <cstdint>

namespace cuvet::limits {

inline constexpr std::int64_t threadsPerWarp = 32;
inline constexpr std::int64_t threadsPerBlock = 1024;
/// cudaMallocPitch rounds each row up to this many bytes.
inline constexpr std::int64_t pitchAlignment = 512;

} // namespace cuvet::limits
