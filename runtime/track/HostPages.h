// The pages of managed and pinned memory that the host must not use before it has waited.
#pragma once

#include "runtime/track/Allocations.h"
#include "runtime/track/Schedule.h"

namespace cuvet::runtime {

inline constexpr Address pageBytes = 4096;

inline bool isSharedWithHost(const Allocation *buffer) {
  return buffer && (buffer->space == Space::Managed || buffer->space == Space::Pinned);
}

/// The pages that these spans fill. A system call fails on a protected page, so one is left out if
/// it also holds a buffer that the host may rightly pass to one.
std::vector<Span> pagesFilledBy(std::vector<Span> spans, const Allocations &allocations);

} // namespace cuvet::runtime
