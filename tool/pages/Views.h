// Findings and accounts as the templates take them.
#pragma once

#include "checks/finding/KernelAccount.h"

#include <llvm/Support/JSON.h>

namespace cuvet {

/// As in "main.cu, line 5" or "lab.ipynb, cell 2, line 5".
std::string spellPlace(const Place &place);

inline const char *spellDevice(bool isOnCpu) { return isOnCpu ? "the CPU device" : "the GPU"; }

/// Null if there are none.
llvm::json::Value listOf(llvm::ArrayRef<std::string> texts);

/// The example is that of its check's manual page.
llvm::json::Object findingView(const Finding &finding, unsigned number, bool hasExample);

llvm::json::Object kernelView(const KernelAccount &kernel);

} // namespace cuvet
