// The outcome of a run, and the source lines that its formats quote.
#pragma once

#include "checks/finding/Finding.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MemoryBuffer.h>

namespace cuvet {

struct Report {
  /// Their findings have been moved to the list below.
  std::vector<FileResult> files;
  std::vector<Finding> findings;
};

class SourceLines {
public:
  /// Without its line end or a byte-order mark; empty if the file cannot be read.
  llvm::StringRef at(const Place &place);

private:
  struct File {
    std::unique_ptr<llvm::MemoryBuffer> contents;
    std::vector<llvm::StringRef> lines;
  };
  llvm::StringMap<File> files;
};

/// The text with each byte that is not UTF-8 replaced.
std::string asUtf8(llvm::StringRef text);

} // namespace cuvet
