#include "runtime/cpu/checks/Sites.h"

#include "runtime/host/Stacks.h"

namespace cuvet::runtime::cpu::sites {

std::array<std::atomic<Address>, siteCount> codes;

unsigned place(Address code) {
  constexpr unsigned mostTries = 256;
  for (unsigned tried = 0; tried < mostTries; ++tried) {
    const unsigned number = ((code / 4) + tried) % siteCount;
    Address holder = codes[number].load(std::memory_order_relaxed);
    if (holder == code || (number != 0 && holder == 0 &&
                           (codes[number].compare_exchange_strong(holder, code) || holder == code)))
      return number;
  }
  return 0;
}

SiteId idOf(unsigned number) { return number == 0 ? 0 : siteOfCall(codes[number]); }

} // namespace cuvet::runtime::cpu::sites
