// `cuvet explain`.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace cuvet {

/// Prints the manual page of the check that is named, or else lists a group's checks, or all.
llvm::Error runExplain(llvm::ArrayRef<char *> names);

} // namespace cuvet
