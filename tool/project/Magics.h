// What the magics and commands in a notebook's cells say of files and of how they are compiled.
#pragma once

#include "tool/project/Notebook.h"

#include <llvm/ADT/ArrayRef.h>

namespace cuvet {

/// Fills in the cells, of which the numbers and the texts are given.
void readMagics(llvm::MutableArrayRef<Cell> cells);

} // namespace cuvet
