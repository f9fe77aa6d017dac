// What cuvet can say of one kernel, whether or not it found a fault there.
#pragma once

#include "checks/finding/Finding.h"

namespace cuvet {

/// From the least to the most that can be said for a kernel.
enum class Assurance : std::uint8_t {
  /// There is a finding.
  Faulty,
  /// Some access was never judged.
  Undecided,
  /// Every access was judged, with some sizes, threads or rounds, and nothing was seen.
  Sampled,
  /// It holds for every thread, size and datum that the code admits, given the assumptions.
  Proved,
};

/// A kernel has the lowest assurance of its accesses, launches and instantiations.
struct KernelAccount {
  std::string name;
  /// Its definition, which tells it from other kernels.
  Place place;
  Assurance bounds = Assurance::Proved;
  Assurance races = Assurance::Proved;
  std::vector<std::string> assumes;
  /// Why it is less than proved, the weightiest first.
  std::vector<Note> reasons;
  CUVET_FIELDS(name, place, bounds, races, assumes, reasons)

  [[nodiscard]] Assurance lowest() const { return std::min(bounds, races); }
  /// Takes in another account of the same kernel. The reasons of the lower one come first.
  void merge(const KernelAccount &other);
};

const char *nameOf(Assurance assurance);

} // namespace cuvet
