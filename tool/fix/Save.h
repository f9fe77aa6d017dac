// Writes fixed texts to their files, or shows what that would change.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace cuvet {

struct Change {
  std::string path;
  std::string shown;
  llvm::StringRef before;
  llvm::StringRef after;
};

/// Each file is replaced in one step, and none until all of them are ready.
llvm::Error save(llvm::ArrayRef<Change> changes);

/// A unified diff on the standard output.
llvm::Error printDiff(llvm::ArrayRef<Change> changes);

} // namespace cuvet
