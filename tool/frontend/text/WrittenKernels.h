// Finds the kernels of a text without parsing it.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringRef.h>

namespace cuvet::frontend {

struct WrittenKernel {
  std::string name;
  /// Of its name.
  Place place;
  /// That of its `__global__`.
  unsigned firstLine = 0;
};

/// Those in every branch of an `#if`, but not those that macros make. `text` must be followed by a
/// null character.
std::vector<WrittenKernel> findWrittenKernels(const std::string &path, llvm::StringRef text);

} // namespace cuvet::frontend
