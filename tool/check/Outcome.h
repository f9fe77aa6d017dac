// What is being analysed, and what comes of it.
#pragma once

#include "tool/report/FileResult.h"

namespace cuvet {

struct Subject {
  std::string path;
  /// The texts that make up its file, in order: itself alone, but for cells that append.
  std::vector<std::string> parts;
};

struct Outcome {
  /// Those in its own files, and those elsewhere that it has a part in.
  std::vector<Finding> findings;
  /// What else its analysis came across in other files.
  std::vector<Finding> elsewhere;
  /// Why it is only partly analysed. One that `isAnother` is too many to show, and one without a
  /// place only explains the others.
  std::vector<Note> gaps;
  /// What the user should know, though it cost no CUDA code.
  std::vector<Note> remarks;
  FileKernels kernels;
};

} // namespace cuvet
