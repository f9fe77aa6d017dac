// The source files that a Jupyter or Colab notebook holds in its cells.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

namespace cuvet {

struct Cell {
  /// From 1, counting cells of every kind.
  unsigned number = 0;
  /// The file that its magic writes or compiles, after its folders or its group. Empty for a cell
  /// of Python.
  std::string name;
  /// The whole cell, with its magic.
  std::string text;
  /// The cell that it appends to, or 0.
  unsigned continues = 0;
  /// The program that nvcc4jupyter makes it a part of. Empty if it is a plain file, or in the group
  /// that all programs share.
  std::string group;
  struct Build {
    /// The cell that gives the command.
    unsigned number = 0;
    /// The macros, the standard and the architecture.
    std::vector<std::string> flags;
  };
  /// Each time that it is compiled, as far as the notebook says.
  std::vector<Build> builds;

  [[nodiscard]] bool canSee(const Cell &other) const {
    return group.empty() || other.group.empty() || group == other.group;
  }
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

/// The path that a cell's file would have if its notebook were a folder; any other as it is.
std::string pathAsWritten(llvm::StringRef path);

} // namespace cuvet
