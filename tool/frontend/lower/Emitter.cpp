#include "tool/frontend/lower/Emitter.h"

#include <algorithm>
#include <utility>

namespace cuvet::frontend {

ir::Operand Emitter::takeRegister() {
  function.registers = std::max(function.registers, nextRegister + 1);
  return nextRegister++;
}

void Emitter::emit(ir::Instruction instruction) {
  instruction.isJoin = liveAtLabel.has_value();
  instruction.live = std::min(nextRegister, liveAtLabel.value_or(nextRegister));
  liveAtLabel.reset();
  function.code.push_back(instruction);
}

ir::Operand Emitter::produce(ir::Instruction instruction) {
  instruction.result = nextRegister;
  emit(instruction);
  return takeRegister();
}

ir::Operand Emitter::call(ir::Call call, ir::SiteId site) {
  function.calls.push_back(std::move(call));
  return produce({.op = ir::Op::Call,
                  .index = static_cast<std::uint32_t>(function.calls.size() - 1),
                  .site = site});
}

Emitter::Label Emitter::newLabel() {
  positions.emplace_back();
  return positions.size() - 1;
}

void Emitter::bind(Label label) {
  positions[label] = function.code.size();
  liveAtLabel = nextRegister;
}

void Emitter::branch(ir::Operand condition, Label yes, Label no, ir::SiteId site,
                     std::uint32_t loop) {
  emit({.op = ir::Op::Branch,
        .a = condition,
        .index = loop,
        .target = yes,
        .otherwise = no,
        .site = site});
}

std::uint32_t Emitter::enterLoop(Label exit) {
  const auto loop = static_cast<std::uint32_t>(function.loops.size());
  emit({.op = ir::Op::EnterLoop, .index = loop});
  function.loops.push_back({newLabel(), exit});
  bind(function.loops.back().head);
  return loop;
}

void Emitter::repeatLoop(std::uint32_t loop) {
  emit({.op = ir::Op::RepeatLoop, .index = loop, .target = function.loops[loop].head});
}

void Emitter::finish() {
  releaseRegisters(ir::firstParameter);
  emit({.op = ir::Op::Return});
  // A label that a parse error swallowed leads out of the function.
  const auto resolve = [&](std::uint32_t &label) {
    label = positions[label].value_or(function.code.size() - 1);
  };
  for (ir::Instruction &instruction : function.code) {
    if (instruction.op == ir::Op::Branch)
      resolve(instruction.otherwise);
    if (instruction.op == ir::Op::Branch || instruction.op == ir::Op::Jump ||
        instruction.op == ir::Op::RepeatLoop)
      resolve(instruction.target);
  }
  for (std::size_t loop = 1; loop < function.loops.size(); ++loop) {
    resolve(function.loops[loop].head);
    resolve(function.loops[loop].exit);
  }
}

} // namespace cuvet::frontend
