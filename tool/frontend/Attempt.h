// One run of the parser over a file, and the lowering of what it gives.
#pragma once

#include "tool/frontend/Parse.h"
#include "tool/frontend/repair/Repairs.h"

namespace cuvet::frontend {

struct Attempt {
  struct Result {
    Unit unit;
    /// The launches, kernels and CUDA calls that did not come through the parser.
    std::size_t lost = 0;
    /// The errors that nothing got round.
    std::size_t remaining = 0;
    /// Some of them may come from a header that the file does not include.
    bool mayClash = false;
    /// A function whose body was taken to be unused is used.
    bool lacksBodies = false;
    /// What to try next, if anything might go better.
    std::optional<Repairs> next;
  };

  [[nodiscard]] Result run() const;

  const std::string &path;
  ir::Focus &focus;
  Project &project;
  /// Of all attempts at this file.
  std::uint64_t &treeBytes;
  /// With all of this file's flags.
  Setup setup;
  bool areMacrosGiven = false;
  /// Whether to read only the headers that nvcc includes itself before the file.
  bool isNarrow = false;
  bool readsAllBodies = false;
  Repairs repairs;
};

} // namespace cuvet::frontend
