// Tells the results of the host's CUDA calls apart, so that checks see where each is looked at.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>

namespace cuvet::engine {

/// The marks that one call's result carries, and passes to all that is computed from it.
struct Status {
  std::uint32_t marks = 0;

  /// Each has four of the 32 marks, so that the first 35,960 are all different.
  static Status numbered(std::size_t number);
  /// Whether a value with those marks has this status in it. One that was computed from several
  /// statuses may seem to have a further one.
  [[nodiscard]] bool isIn(std::uint32_t others) const {
    return marks != 0 && (others & marks) == marks;
  }
  auto operator<=>(const Status &) const = default;
};

inline bool isAnyIn(const std::set<Status> &statuses, std::uint32_t marks) {
  return std::ranges::any_of(statuses, [&](Status status) { return status.isIn(marks); });
}

} // namespace cuvet::engine
