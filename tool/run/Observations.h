// What a run showed, in terms of the source.
#pragma once

#include "tool/report/Report.h"
#include "tool/run/ProcessLog.h"

namespace cuvet::run {

/// One side of a copy or fill that was made.
struct SeenCopy {
  std::vector<Place> places;
  std::string call;
  std::uint64_t bytes = 0;
  /// From the pointer to the end of its buffer, if that is known.
  std::optional<std::uint64_t> room;
  std::string buffer;
};

/// A launch, or a store in a patched kernel, that the program came to.
struct Visit {
  std::vector<Place> places;
  std::string kernel;
  bool isStore = false;
  std::uint64_t ran = 0;
  std::uint64_t patched = 0;
};

struct Observations {
  /// The logs must have been symbolised.
  static Observations of(llvm::ArrayRef<ProcessLog> logs, ProcessEnd end);

  std::vector<Finding> findings;
  /// Too weak to report, as is what a program that was cut short left undone; but they bear out the
  /// source.
  std::vector<Finding> evidence;
  std::vector<SeenCopy> copies;
  std::vector<Visit> visits;
  RunSummary summary;
  /// The program reached CUDA, but the shim could not start.
  bool isBlind = false;
  /// Some launch that ran was not watched.
  bool hasUnwatchedLaunches = false;
  /// Kernels may have run of which the visits know nothing, as in a graph.
  bool hasUntracedLaunches = false;
  /// The kernels that were watched, but not for everything.
  std::set<std::string> partlyChecked;
};

} // namespace cuvet::run
