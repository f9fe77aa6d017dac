// What can be told of a loop from its instructions alone.
#pragma once

#include "checks/ir/Program.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

namespace cuvet::ir {

using Code = llvm::ArrayRef<Instruction>;

inline Code codeOf(const Function &function, const Loop &loop) {
  return Code(function.code).slice(loop.head, loop.exit - loop.head);
}

/// The registers in which a round leaves something for the next.
llvm::SmallVector<Operand> carriedBy(const Function &function, Code code);

} // namespace cuvet::ir
