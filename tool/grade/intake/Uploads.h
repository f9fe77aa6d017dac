// Tells the versions of one file from distinct files, among a student's uploads to Canvas.
#pragma once

#include "tool/grade/intake/Names.h"

namespace cuvet::grade {

struct Uploads {
  /// Takes off Canvas's counters, and leaves out only the uploads that later ones plainly replace.
  static Uploads sort(std::vector<Submission::Part> given, const StarterFiles &starter);

  /// An upload that is kept, though it may be an earlier version of another.
  struct Doubt {
    std::string earlier;
    std::string later;
    /// The later one took the name that the starter, an `#include` or a makefile uses.
    bool isDisplaced = false;
  };

  std::vector<Submission::Part> parts;
  std::vector<Doubt> doubts;
  std::vector<std::string> notes;
};

} // namespace cuvet::grade
