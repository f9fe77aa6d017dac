// What the code round a load says of it: which loads one check covers, and which cannot race.
#pragma once

#include "tool/nvcc/Origins.h"

namespace cuvet::nvcc {

struct Load {
  /// It stands for so many loads, from this offset of its base on. With 0, another stands for it.
  unsigned count = 1;
  std::int64_t offset = 0;
  unsigned stride = 0;
  /// No store to its shared array can come between the same two barriers.
  bool isAlone = false;
  bool isTested = false;
  bool followsAtomic = false;
  bool leadsToAtomic = false;
};

/// An entry for each statement, which has a meaning where that reads. `isWhole` says that the
/// function is a kernel which calls no other that is checked.
std::vector<Load> studyLoads(const Function &function, llvm::ArrayRef<Effect> effects,
                             Origins &origins, bool isWhole);

} // namespace cuvet::nvcc
