// Appends instructions to a function, and keeps its registers and labels.
#pragma once

#include "checks/ir/Program.h"

namespace cuvet::frontend {

class Emitter {
public:
  using Label = std::uint32_t;

  explicit Emitter(ir::Function &function) : function(function) {}

  /// Registers are a stack: releasing one releases all that were taken after it.
  ir::Operand takeRegister();
  [[nodiscard]] ir::Operand registerMark() const { return nextRegister; }
  void releaseRegisters(ir::Operand mark) { nextRegister = mark; }

  void emit(ir::Instruction instruction);
  /// Emits the instruction with a new register for its result.
  ir::Operand produce(ir::Instruction instruction);
  void move(ir::Operand to, ir::Operand from) {
    emit({.op = ir::Op::Move, .result = to, .a = from});
  }
  ir::Operand compute(ir::Arithmetic operation, ir::Scalar type, ir::Operand a, ir::Operand b) {
    return produce(
        {.op = ir::Op::Compute, .arithmetic = operation, .scalar = type, .a = a, .b = b});
  }
  ir::Operand unknown() { return produce({.op = ir::Op::Unknown}); }
  ir::Operand call(ir::Call call, ir::SiteId site);

  /// Notes code that did not parse, or that uses a guessed declaration.
  void noteFlaw(ir::SiteId site) { function.flaw = function.flaw ? function.flaw : site; }

  void noteProperty(std::string name, ir::SiteId site) {
    function.properties.emplace_back(std::move(name), site);
  }

  Label newLabel();
  void bind(Label label);
  void jump(Label label) { emit({.op = ir::Op::Jump, .target = label}); }
  /// `loop` is the loop whose own test this is, if any.
  void branch(ir::Operand condition, Label yes, Label no, ir::SiteId site, std::uint32_t loop = 0);

  /// Starts a loop whose head is here, and which `exit` will follow.
  std::uint32_t enterLoop(Label exit);
  void repeatLoop(std::uint32_t loop);
  [[nodiscard]] Label exitOf(std::uint32_t loop) const { return function.loops[loop].exit; }

  /// Adds the final return, and turns labels into positions.
  void finish();

private:
  ir::Function &function;
  ir::Operand nextRegister = ir::firstParameter;
  /// The registers in use at the labels just bound.
  std::optional<ir::Operand> liveAtLabel;
  std::vector<std::optional<std::uint32_t>> positions;
};

} // namespace cuvet::frontend
