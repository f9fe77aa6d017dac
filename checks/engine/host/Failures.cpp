#include "checks/engine/host/Failures.h"

#include "checks/ir/Link.h"

#include <map>
#include <set>

namespace cuvet::engine {

bool recovers(const ir::Program &program, const Frame &frame, bool side) {
  const ir::Function &function = *frame.function;
  const ir::Instruction &branch = function.code[frame.pc];
  struct Way {
    bool isFailure = false;
    bool hasChanged = false;
  };
  // Code lies in source order, so the two sides have met once only one place is left to go on from.
  std::map<std::uint32_t, Way> ways{{side ? branch.otherwise : branch.target, {}},
                                    {side ? branch.target : branch.otherwise, {true}}};
  const auto isFailure = [](const auto &entry) { return entry.second.isFailure; };
  std::set<std::uint32_t> ofSuccess{side ? branch.otherwise : branch.target};
  while (llvm::any_of(ways, isFailure)) {
    auto [pc, way] = *ways.begin();
    ways.erase(ways.begin());
    const ir::Instruction &in = function.code[pc];
    if (ofSuccess.contains(pc) || in.op == ir::Op::Return) {
      if (way.hasChanged)
        return true;
      way.isFailure = false;
    }
    const ir::Function &callee =
        program.definitionOf(in.op == ir::Op::Call ? function.calls[in.index].function : 0);
    const bool leavesMain = in.op == ir::Op::Jump && in.number != 0 && function.isMain();
    if (callee.neverReturns || leavesMain || in.op == ir::Op::Return)
      continue;
    way.hasChanged |= way.isFailure && ((in.op == ir::Op::Store && in.site != 0) ||
                                        callee.name.starts_with("cudaMalloc") ||
                                        (in.op == ir::Op::Move && in.result >= ir::firstParameter &&
                                         in.result < branch.live && in.result != branch.a));
    if (in.op == ir::Op::RepeatLoop && way.hasChanged)
      return true;
    llvm::SmallVector<std::uint32_t, 2> next{
        in.op == ir::Op::Jump || in.op == ir::Op::Branch ? in.target : pc + 1};
    if (in.op == ir::Op::Branch)
      next.push_back(in.otherwise);
    for (const std::uint32_t to : next) {
      if (to <= pc && way.hasChanged)
        return true;
      if (to <= pc)
        continue;
      if (!way.isFailure)
        ofSuccess.insert(to);
      ways[to].isFailure |= way.isFailure;
      ways[to].hasChanged |= way.hasChanged;
    }
  }
  return false;
}

bool isSelfContained(const ir::Program &program, const ir::Function &function) {
  const auto allocates = [](const ir::Function *callee) {
    return callee->name.starts_with("cudaMalloc") || callee->name == "cudaHostAlloc";
  };
  // `stderr` and its like are only declared.
  const auto isOwn = [&](ir::VariableId id) { return program.variables[id].isDefined; };
  return (function.traits & ir::Launches) == 0 &&
         llvm::none_of(function.parameters, std::mem_fn(&ir::Parameter::isWritable)) &&
         llvm::none_of(ir::staticsWithinReach(program, function), isOwn) &&
         llvm::none_of(ir::reachableFrom(program, &function), allocates);
}

} // namespace cuvet::engine
