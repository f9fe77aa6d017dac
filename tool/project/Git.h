// Asks git about a working tree.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

namespace cuvet {

/// What a git command prints in the repository whose top is `root`.
llvm::Expected<std::string> askGit(llvm::StringRef root, llvm::ArrayRef<llvm::StringRef> words);

/// The parts of an answer that was asked for with `-z`.
std::vector<llvm::StringRef> fieldsOf(llvm::StringRef answer);

} // namespace cuvet
