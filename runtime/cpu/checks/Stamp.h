// A stamp records one access to a 4-byte word:
//
//     time:32  thread:10  flags:3  bytes:4  site:15
//
// A block takes a new time whenever its threads meet or fence, and no two blocks ever have the
// same. So the time says which launch, block and phase made the access. 0 is no access.
#pragma once

#include "runtime/track/Events.h"

#include <atomic>

namespace cuvet::runtime::cpu {

using Time = std::uint32_t;
using Stamp = std::uint64_t;
/// The first read that is not yet ordered, and a later one of another thread; so a writer's own
/// read does not hide all others.
using ReadStamps = std::array<Stamp, 2>;

inline constexpr unsigned wordBytes = 4;
inline constexpr unsigned wholeWord = 15;
inline constexpr unsigned timeShift = 32;
inline constexpr unsigned threadShift = 22;
inline constexpr unsigned bytesShift = 15;
inline constexpr unsigned siteCount = 1U << bytesShift;

/// A read or write is volatile; an atomic has the scope of a block.
inline constexpr Stamp volatileFlag = 1U << 19U;
inline constexpr Stamp blockScopeFlag = volatileFlag;
/// The second read is of another block than the first.
inline constexpr Stamp wideFlag = 1U << 20U;
/// The reader's block had already made an atomic on global memory.
inline constexpr Stamp afterAtomicFlag = 1U << 21U;
/// The time of an asynchronous copy until it is waited for.
inline constexpr Time never = ~Time{0};

constexpr Stamp stampAt(Time time, unsigned thread = 0) {
  return Stamp{time} << timeShift | Stamp{thread} << threadShift;
}
constexpr Time timeOf(Stamp stamp) { return stamp >> timeShift; }
constexpr unsigned threadOf(Stamp stamp) { return static_cast<Time>(stamp) >> threadShift; }
constexpr unsigned siteOf(Stamp stamp) { return stamp % siteCount; }
constexpr bool shareBytes(Stamp one, Stamp other) {
  return (one & other & wholeWord << bytesShift) != 0;
}
constexpr bool haveSameTimeAndThread(Stamp one, Stamp other) {
  return (one ^ other) >> threadShift == 0;
}

/// One access of the program.
struct Access {
  Address address = 0;
  std::uint64_t size = 0;
  /// The return address of its hook.
  Address code = 0;
  Touch::Kind kind = Touch::Kind::Read;
  Stamp flags = 0;
  /// False for an atomic that only stores.
  bool needsValue = true;
};

} // namespace cuvet::runtime::cpu
