// The source files that a Jupyter or Colab notebook holds in its cells.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cuvet {

struct Cell {
  /// From 1, counting cells of every kind.
  unsigned number = 0;
  /// The file that its magic writes or compiles. Empty for a cell of Python.
  std::string name;
  /// The whole cell, with its magic.
  std::string text;
  /// The cell that it appends to, or 0.
  unsigned continues = 0;
};

/// The name of a cell whose magic gives none.
inline constexpr llvm::StringLiteral unnamedCell = "cell.cu";

bool isNotebook(llvm::StringRef path);

/// Outside Python's comments.
bool hasKernel(llvm::StringRef cell);

/// A quick look, which errs towards yes.
bool mayHoldCuda(llvm::StringRef notebook);

/// The code cells.
llvm::Expected<std::vector<Cell>> cellsOf(llvm::StringRef notebook);

/// A cell goes by a path below its notebook's, so that it can be treated as any other file.
std::string cellPath(llvm::StringRef notebook, unsigned number, llvm::StringRef name);

struct FileAndCell {
  llvm::StringRef file;
  /// 0 if the path is no cell's.
  unsigned cell = 0;
};

FileAndCell splitCellPath(llvm::StringRef path);

} // namespace cuvet
