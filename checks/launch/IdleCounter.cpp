#include "checks/launch/IdleCounter.h"

#include "checks/ir/LoopCode.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet {

std::optional<IdleCounter> idleCounterOf(const ir::Program &program, const ir::Function &function,
                                         const ir::Loop &loop) {
  using enum ir::Op;
  const ir::Code code = ir::codeOf(function, loop);
  const auto carried = ir::carriedBy(function, code);
  const auto *test = llvm::find_if(
      code, [](const ir::Instruction &in) { return in.op == Branch && in.index != 0; });
  if (carried.size() != 1 || test == code.end() ||
      llvm::any_of(code, [](const ir::Instruction &in) {
        return in.isVolatile ||
               !llvm::is_contained({Move, Compute, Convert, Offset, Global, Builtin, Load, Store,
                                    Jump, Branch, RepeatLoop},
                                   in.op);
      }))
    return std::nullopt;
  const auto *firstUse = std::find_if(test, code.end(), [&](const ir::Instruction &in) {
    return in.a == carried[0] || in.b == carried[0];
  });
  const ir::Code body(test, firstUse);
  const ir::Code step(firstUse, code.end());
  const auto *addition =
      llvm::find_if(step, [](const ir::Instruction &in) { return in.op == Compute; });
  // A loop that counts one by one may be meant to repeat its work, as a benchmark's is.
  if (addition == step.end() || addition->arithmetic != ir::Arithmetic::Add ||
      (addition->b < 0 && std::abs(program.constants[~addition->b].bits) == 1) ||
      llvm::any_of(step, [](const ir::Instruction &in) {
        return llvm::is_contained({Load, Store, Branch}, in.op);
      }))
    return std::nullopt;
  IdleCounter idle{test->site};
  for (const ir::Instruction &store : body) {
    if (store.op != Store)
      continue;
    // An update does something new in each round.
    const llvm::StringRef array = llvm::StringRef(program.sites[store.site].text).split('[').first;
    if (llvm::any_of(code, [&](const ir::Instruction &in) {
          return in.op == Load && llvm::StringRef(program.sites[in.site].text).starts_with(array);
        }))
      return std::nullopt;
    idle.store = store.site;
  }
  return idle.store ? std::optional(idle) : std::nullopt;
}

} // namespace cuvet
