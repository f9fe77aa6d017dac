// The Python of a file, or of a notebook's cells one after the other.
#pragma once

#include "tool/project/Notebook.h"

#include <llvm/ADT/ArrayRef.h>

namespace cuvet {

struct Script {
  struct Line {
    unsigned offset = 0;
    /// The index of its file or cell among `paths`, and its number there.
    unsigned part = 0;
    unsigned number = 0;
  };

  /// In a cell, IPython's magics and shell commands become comments.
  void append(const std::string &path, llvm::StringRef source);
  [[nodiscard]] const Line &lineAt(unsigned offset) const;

  /// Its lines end in LF.
  std::string text;
  std::vector<std::string> paths;
  std::vector<Line> lines;
};

/// Whether the notebook runs it as Python, or writes it to a `.py` file.
bool isPython(const Cell &cell);

/// The cells that run together, then each that writes a file.
std::vector<Script> scriptsOf(llvm::ArrayRef<Cell> cells, llvm::StringRef notebook);

} // namespace cuvet
