// Gives an account to the kernels that no walk came to, so that none is silently absent.
#pragma once

#include "checks/finding/KernelAccount.h"
#include "tool/frontend/Parse.h"

namespace cuvet {

/// Those of `files` that have none among `judged`.
std::vector<KernelAccount> findUnjudgedKernels(const frontend::Unit &unit,
                                               const std::set<std::string> &files,
                                               llvm::ArrayRef<KernelAccount> judged, Texts &texts);

/// All those of a file, a notebook or a cell that was not analysed, for that reason.
std::vector<KernelAccount> kernelsOfSkipped(const std::string &path, const std::string &reason,
                                            Texts &texts);

} // namespace cuvet
