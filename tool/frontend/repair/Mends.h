// Rewrites what nvcc accepts and Clang has rejected.
#pragma once

#include "tool/frontend/Compiler.h"
#include "tool/frontend/Transcript.h"
#include "tool/frontend/text/Edits.h"

#include <set>

namespace cuvet::frontend {

struct Mends {
  /// Adds the mend for an error, if there is one. `isNarrow` says that the prelude had only the
  /// headers that nvcc includes itself.
  void add(const ParseError &error, Transcript &transcript, bool isNarrow);

  bool operator==(const Mends &) const = default;

  Edits edits;
  /// Lines to read before the file.
  std::set<std::string> lines;
};

} // namespace cuvet::frontend
