#include "checks/engine/interp/Calls.h"

#include "checks/engine/Invariant.h"

namespace cuvet::engine {

void enterFunction(World &world, Path &path, const ir::Function &function, const Value &slot,
                   llvm::ArrayRef<Value> arguments) {
  invariant(function.hasBody(), "only a function with a body is entered");
  const std::uint64_t context =
      path.frames.empty() ? function.definition
                          : mix(path.frame().context, path.frame().pc, function.definition);
  const auto base = static_cast<std::uint32_t>(path.registers.size());
  path.frames.push_back({.function = &function,
                         .base = base,
                         .context = context,
                         .factsAtEntry = static_cast<std::uint32_t>(path.facts.size())});
  path.registers.resize(base + function.registers);
  path.registers[base + ir::resultRegister] = slot;
  for (std::size_t index = 0; index < function.parameters.size(); ++index)
    path.registers[base + ir::firstParameter + index] =
        index < arguments.size() ? arguments[index] : world.fresh(Value::Lost);
  world.entered.insert(&function);
}

void leaveFunction(Path &path) {
  invariant(path.frames.size() > 1, "a function that is left has a caller");
  Value result = path.registers[path.frame().base + ir::resultRegister];
  result.flags |= path.frame().presumes ? Value::Presumed : 0;
  const Frame frame = path.popFrame();
  if (const ir::Operand to = path.instruction().result;
      to != ir::noOperand && !frame.discardsResult)
    path.registers[path.frame().base + to] = result;
  ++path.frame().pc;
}

ir::FunctionId overriderFor(const ir::Program &program, const ir::Call &call, const Value &type) {
  const ir::Function &declared = program.functions[call.function];
  if (!type.isInteger() || static_cast<std::size_t>(type.bits) >= program.types.size())
    return declared.isLibrary ? call.function : 0;
  const auto &overriders = program.types[type.bits].overriders;
  const auto found = overriders.find(declared.signature);
  return found == overriders.end() ? 0 : found->second;
}

std::size_t activeCalls(const Path &path, const ir::Function &function) {
  return llvm::count_if(path.frames,
                        [&](const Frame &frame) { return frame.function == &function; });
}

bool alwaysCallsItself(const ir::Program &program, const ir::Function &function) {
  for (const ir::Instruction &instruction : function.code) {
    if (llvm::is_contained({ir::Op::Branch, ir::Op::Jump, ir::Op::Return}, instruction.op))
      return false;
    if (instruction.op == ir::Op::Call &&
        function.calls[instruction.index].kind == ir::Call::Kind::Direct &&
        &program.definitionOf(function.calls[instruction.index].function) == &function)
      return true;
  }
  return false;
}

} // namespace cuvet::engine
