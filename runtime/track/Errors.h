// CUDA's error codes in plain words.
#pragma once

#include "runtime/track/Ledger.h"

namespace cuvet::runtime {

inline constexpr Status misalignedAddress = 716;

struct ErrorInfo {
  std::string name;
  std::string cause;
  std::string help;
  /// Patching would have shown the access that caused it.
  bool isFoundByPatching = false;
};

ErrorInfo explainStatus(Status status);

/// A fault inside a kernel, which every later call returns too.
bool isSticky(Status status);

/// Says which limit a rejected launch broke.
Observed explainRejection(const Launch &launch);

} // namespace cuvet::runtime
