// How a notebook's cell is compiled: with which others, and with which flags.
#pragma once

#include "tool/check/Outcome.h"
#include "tool/frontend/flags/Flags.h"
#include "tool/project/Texts.h"

namespace cuvet {

/// Cells that append to each other are one file: the last is parsed, after the others.
Subject subjectOf(const Cell &cell, llvm::ArrayRef<Cell> cells, llvm::StringRef notebook);

struct CellUnit {
  /// The cells that it can include or call, those of its own folder first.
  std::vector<std::string> cells;
  std::vector<std::string> words;

  [[nodiscard]] llvm::Expected<frontend::Flags> flags() const;
  bool operator==(const CellUnit &) const = default;
};

/// One for each different way in which the notebook builds a cell, or the cell that includes it.
/// There is at least one.
std::vector<CellUnit> unitsOf(const Cell &cell, llvm::ArrayRef<Cell> cells,
                              llvm::StringRef notebook, Texts &texts);

} // namespace cuvet
