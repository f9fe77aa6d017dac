// CUDA's error codes in plain words.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

struct ErrorInfo {
  Status status = 0;
  std::string name;
  std::string cause;
  std::string help;
};

ErrorInfo explainStatus(Status status);

/// A fault inside a kernel, which every later call returns too.
bool isSticky(Status status);

/// Says which limit a rejected launch broke.
Observed explainRejection(const Launch &launch);

} // namespace cuvet::runtime
