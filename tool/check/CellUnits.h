// How a notebook's cell is compiled: with which others, and with which flags.
#pragma once

#include "tool/check/Outcome.h"
#include "tool/frontend/flags/Flags.h"
#include "tool/project/Project.h"

namespace cuvet {

/// Cells that append to each other are one file: the last is parsed, after the others.
Subject subjectOf(const Cell &cell, llvm::ArrayRef<Cell> cells, llvm::StringRef notebook);

/// The cells that `cell` can include or call, those of its own folder first: of each name, the one
/// that was last written before it or else is first written after it.
std::vector<std::string> cellsRound(const Cell &cell, llvm::ArrayRef<Cell> cells,
                                    llvm::StringRef notebook);

/// A cell that is not compiled by itself has the flags of the one that includes it.
llvm::Expected<frontend::Flags> flagsFor(const Subject &subject, llvm::ArrayRef<Cell> cells,
                                         Project &project);

} // namespace cuvet
