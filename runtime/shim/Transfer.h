// The bytes that one call copies, fills or frees, as the driver announces them.
#pragma once

#include "runtime/track/Schedule.h"

namespace cuvet::runtime {

struct Rows {
  Address start = 0;
  std::uint64_t width = 0;
  std::uint64_t height = 1;
  std::uint64_t pitch = 0;

  /// From the first byte to just past the last.
  [[nodiscard]] std::uint64_t reach() const {
    return (height > 1 ? pitch * (height - 1) : 0) + width;
  }
};

class Transfer {
public:
  /// Only CUDA's own memory is noted. `source` is empty for a fill.
  void add(const Rows &target, const Rows &source);
  /// Sorted and apart, as a job's are.
  [[nodiscard]] std::vector<Span> spans() const;

  [[nodiscard]] bool isEmpty() const { return parts.empty(); }

  bool usesHostMemory = false;
  /// The call then returns only when the copy has ended, even if it is asynchronous.
  bool writesPageableMemory = false;

private:
  std::vector<Span> parts;
};

} // namespace cuvet::runtime
