// Makes one account for each kernel out of what all the analysed files say of it.
#pragma once

#include "tool/report/FileResult.h"

#include <llvm/ADT/ArrayRef.h>

#include <set>

namespace cuvet {

/// Lists the kernels of the `named` files and of their headers, by place. The other files can only
/// lower an account. The order of the files does not matter.
std::vector<KernelAccount> gatherAccounts(llvm::ArrayRef<FileResult> files,
                                          const std::set<std::string> &named);

} // namespace cuvet
