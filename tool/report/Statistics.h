// The table of `--statistics`.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/raw_ostream.h>

namespace cuvet {

/// A line for each check that has findings: those with the most errors first, then with the most
/// warnings.
void writeStatistics(llvm::raw_ostream &out, llvm::ArrayRef<Finding> findings);

} // namespace cuvet
