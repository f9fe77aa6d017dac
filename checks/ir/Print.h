// The IR as text, for `--dump-ir` and the trace of a walk.
#pragma once

#include "checks/ir/Program.h"

#include <llvm/Support/raw_ostream.h>

namespace cuvet::ir {

/// A heading, then each instruction with its number and the source that it comes from.
void print(llvm::raw_ostream &out, const Program &program, const Function &function);

/// One instruction of the function, as in "%4 = load f32 [%3]".
std::string spell(const Program &program, const Function &function, const Instruction &instruction);

} // namespace cuvet::ir
