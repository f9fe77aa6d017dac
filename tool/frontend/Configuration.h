// One way to settle a file's `#if`s, and the CUDA code that a way leaves out.
#pragma once

#include "checks/finding/Finding.h"
#include "tool/frontend/flags/Flags.h"
#include "tool/frontend/text/Edits.h"

namespace cuvet::frontend {

struct Configuration {
  Flags flags;
  Edits edits;
  /// `__CUDA_ARCH__` is undefined, as it is for the host's compiler.
  bool isHostSide = false;
  /// It is the one to tell whether errors are checked.
  bool decidesStatus = false;
  /// As in "with USE_GPU defined"; empty for the plain configuration.
  std::string description;
  /// The value that it gives `__CUDA_ARCH__`, or 0.
  std::int64_t architecture = 0;
  CUVET_FIELDS(flags, edits, isHostSide, decidesStatus, description, architecture)
};

struct LeftOut {
  Place place;
  /// The first and last lines of the branch.
  std::pair<unsigned, unsigned> lines;
  /// The directive that leaves it out.
  std::string condition;
  /// What to add to the configuration to take it in. Nothing if the program itself switches it off,
  /// or if it is not worth another parse.
  std::optional<Configuration> way;
  /// The file is partial unless it is analysed.
  bool isOwed = false;
  /// Its launch takes effect outside the branch.
  bool isLaunchMacro = false;
  CUVET_FIELDS(place, lines, condition, way, isOwed, isLaunchMacro)
};

} // namespace cuvet::frontend
