#include "checks/ir/LoopCode.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cuvet::ir {

llvm::SmallVector<Operand> carriedBy(const Function &function, Code code) {
  llvm::SmallDenseSet<Operand> readFirst;
  llvm::SmallDenseSet<Operand> written;
  llvm::SmallVector<Operand> carried;
  for (const Instruction &instruction : code) {
    llvm::SmallVector<Operand> operands{instruction.a, instruction.b};
    if (instruction.op == Op::Call)
      llvm::append_range(operands, llvm::map_range(function.calls[instruction.index].arguments,
                                                   std::mem_fn(&Argument::value)));
    for (const Operand operand : operands)
      if (operand >= 0 && operand != noOperand && !written.contains(operand))
        readFirst.insert(operand);
    if (instruction.result != noOperand && written.insert(instruction.result).second &&
        readFirst.contains(instruction.result))
      carried.push_back(instruction.result);
  }
  return carried;
}

} // namespace cuvet::ir
