#include "tool/grade/obstacles/LiveCode.h"

#include <set>

namespace cuvet::grade {
namespace {

using ir::Op;

/// The registers that hold the same number on every way to an instruction.
class Known {
public:
  [[nodiscard]] std::optional<std::int64_t> valueOf(const ir::Program &program,
                                                    ir::Operand operand) const {
    if (operand >= 0)
      return values.contains(operand) ? std::optional(values.at(operand)) : std::nullopt;
    const ir::Constant &constant = program.constants[~operand];
    return constant.kind == ir::Constant::Kind::Integer ? std::optional(constant.bits)
                                                        : std::nullopt;
  }

  void perform(const ir::Program &program, const ir::Instruction &step) {
    const std::optional<std::int64_t> result = resultOf(program, step);
    values.erase(step.result);
    // Every integer type holds these, so no conversion but to `bool` changes them.
    if (result && *result >= 0 && *result <= INT8_MAX && !step.isVolatile)
      values[step.result] = *result;
  }

  /// Returns whether anything was forgotten.
  bool meet(const Known &other) {
    return std::erase_if(values, [&](const auto &entry) {
             const auto found = other.values.find(entry.first);
             return found == other.values.end() || found->second != entry.second;
           }) > 0;
  }

private:
  [[nodiscard]] std::optional<std::int64_t> resultOf(const ir::Program &program,
                                                     const ir::Instruction &step) const {
    const auto a = valueOf(program, step.a);
    const auto b = valueOf(program, step.b);
    if (!a || step.scalar.isReal())
      return std::nullopt;
    if (step.op == Op::Move || step.op == Op::Convert)
      return step.op == Op::Convert && step.scalar == ir::boolScalar ? *a != 0 : *a;
    if (step.op == Op::Compute && b &&
        (step.arithmetic == ir::Arithmetic::Equal || step.arithmetic == ir::Arithmetic::NotEqual))
      return (*a == *b) == (step.arithmetic == ir::Arithmetic::Equal);
    return std::nullopt;
  }

  std::map<ir::Operand, std::int64_t> values;
};

llvm::SmallVector<std::uint32_t, 2> successorsOf(const ir::Program &program,
                                                 const ir::Function &function, std::uint32_t at,
                                                 const Known &known) {
  const ir::Instruction &step = function.code[at];
  if (step.op == Op::Jump || step.op == Op::RepeatLoop)
    return {step.target};
  if (step.op == Op::Branch) {
    if (const auto condition = known.valueOf(program, step.a))
      return {*condition != 0 ? step.target : step.otherwise};
    return {step.target, step.otherwise};
  }
  const ir::Function &callee =
      program.functions[step.op == Op::Call ? function.calls[step.index].function : 0];
  // What is thrown may be caught further down.
  if (step.op == Op::Return || (callee.neverReturns && callee.name != "throw"))
    return {};
  return {at + 1};
}

} // namespace

llvm::BitVector liveInstructionsOf(const ir::Program &program, const ir::Function &function) {
  llvm::BitVector live(function.code.size());
  if (live.empty())
    return live;
  std::vector<Known> before(live.size());
  live.set(0);
  for (std::set<std::uint32_t> open{0}; !open.empty();) {
    const std::uint32_t at = open.extract(open.begin()).value();
    Known known = before[at];
    known.perform(program, function.code[at]);
    for (const std::uint32_t next : successorsOf(program, function, at, before[at])) {
      if (live.test(next) && !before[next].meet(known))
        continue;
      if (!live.test(next))
        before[next] = known;
      live.set(next);
      open.insert(next);
    }
  }
  return live;
}

} // namespace cuvet::grade
