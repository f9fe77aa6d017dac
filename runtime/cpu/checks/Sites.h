// Numbers the instructions of kernels that touch memory, so that a stamp can name one.
#pragma once

#include "runtime/cpu/checks/Stamp.h"

namespace cuvet::runtime::cpu::sites {

/// Each number's return address. 0 stands for all that found no place.
extern std::array<std::atomic<Address>, siteCount> codes;

unsigned place(Address code);

inline unsigned numberOf(Address code) {
  // No two calls are closer than this.
  const unsigned number = code / 4 % siteCount;
  return codes[number].load(std::memory_order_relaxed) == code ? number : place(code);
}

SiteId idOf(unsigned number);

} // namespace cuvet::runtime::cpu::sites
