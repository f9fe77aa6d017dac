#include "checks/engine/Status.h"

namespace cuvet::engine {

Status Status::numbered(std::size_t number) {
  constexpr std::size_t combinations = 35'960;
  // Steps by a prime, so that neighbours share few marks.
  std::size_t rank = (number + 1) * 7919 % combinations;
  Status status;
  // The combinatorial number system: `ways` is the binomial coefficient of `bit` and `left`.
  std::size_t ways = 31'465;
  for (std::size_t bit = 31, left = 4; left > 0; --bit) {
    const bool isTaken = rank >= ways;
    if (isTaken) {
      status.marks |= 1U << bit;
      rank -= ways;
    }
    if (bit > 0)
      ways = ways * (isTaken ? left : bit - left) / bit;
    left -= isTaken ? 1 : 0;
  }
  return status;
}

} // namespace cuvet::engine
