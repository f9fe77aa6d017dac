// The files that were not named, but in which the named ones may cause a fault.
#pragma once

#include "tool/check/Inputs.h"
#include "tool/frontend/Setup.h"

namespace cuvet {

struct DependentFile {
  /// From the weakest to the strongest.
  enum class Reason : std::uint8_t {
    /// It may be what launches the kernels of a named file, or gives them their sizes.
    Context,
    /// It depends on a file that has changed.
    Change,
    /// It depends on a file that can be checked only through it, and whose changes are not known.
    Proxy
  };

  InputFile file;
  Reason reason = Reason::Context;
};

/// `changed` has the canonical paths of the files that are known to have changed.
std::vector<DependentFile> findDependents(const Inputs &inputs, const Options &options,
                                          const frontend::Setup &setup,
                                          llvm::ArrayRef<std::string> changed, Texts texts);

} // namespace cuvet
