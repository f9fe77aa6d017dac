// The memory that CUDA has handed out, and what it has lately taken back.
#pragma once

#include "runtime/track/Events.h"

#include <deque>
#include <map>

namespace cuvet::runtime {

struct Allocation : Allocated {
  /// Later allocations have higher numbers.
  std::uint64_t number = 0;
  /// How it ended, if it has.
  Released release;

  [[nodiscard]] Address end() const { return start + size; }
  [[nodiscard]] bool holds(Address address) const { return address - start < size; }
  /// 0 inside it and just past its end.
  [[nodiscard]] std::uint64_t distanceTo(Address address) const {
    return address < start ? start - address : std::max(address, end()) - end();
  }
  /// As in "a buffer of 400 bytes in device memory" or "'table' (64 bytes)".
  [[nodiscard]] std::string describe() const;
  [[nodiscard]] Remark origin() const;
  [[nodiscard]] Remark ending() const;
};

/// "device memory", "pinned host memory" and so on.
const char *nameOf(Space space);

class Allocations {
public:
  void add(const Allocated &event);
  void release(const Released &event);

  [[nodiscard]] const Allocation *liveAt(Address address) const;
  [[nodiscard]] const Allocation *freedAt(Address address) const;
  /// The allocation that starts there, or all that this context or module holds.
  [[nodiscard]] std::vector<const Allocation *> endingWith(Address what) const;
  [[nodiscard]] const Allocation *lastBefore(Address address) const;
  [[nodiscard]] const Allocation *nearest(Address address) const;
  [[nodiscard]] const std::map<Address, Allocation> &all() const { return live; }

private:
  void retire(Allocation allocation, const Released &event);

  std::map<Address, Allocation> live;
  std::map<Address, Allocation> freed;
  std::deque<Address> freedOrder;
  std::uint64_t made = 0;
};

} // namespace cuvet::runtime
