// What is being analysed, and what comes of it.
#pragma once

#include "checks/finding/Finding.h"

namespace cuvet {

struct Subject {
  std::string path;
  /// The texts that make up its file, in order: itself alone, but for cells that append.
  std::vector<std::string> parts;
};

struct Outcome {
  std::vector<Finding> findings;
  /// Errors that it has a part in, but that lie in another file.
  std::vector<Finding> elsewhere;
  /// Why it is only partly analysed.
  std::vector<Note> gaps;
  /// What the user should know, though it cost no CUDA code.
  std::vector<Note> remarks;
};

} // namespace cuvet
